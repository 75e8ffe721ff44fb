#pragma once

#include <optional>

#include "base/buffer.hpp"

namespace zermelo::cgt {

/// Remembers a function of two 32-bit numbers. When memory runs short it forgets, and does not fail, unless told
/// otherwise.
class PairCache {
 public:
  enum class Forgets : std::uint8_t { IfShort, Never };

  explicit PairCache(Budget& budget, Forgets forgets = Forgets::IfShort) : slots_(budget), forgets_(forgets) {}

  std::optional<std::uint32_t> find(std::uint32_t a, std::uint32_t b) const {
    if (slots_.empty()) return std::nullopt;
    const Slot& slot = slot_of(a, b);
    return slot.result == 0 ? std::nullopt : std::optional(slot.result - 1);
  }

  void remember(std::uint32_t a, std::uint32_t b, std::uint32_t result) {
    if (3 * ++count_ > 2 * slots_.size()) make_room();
    slot_of(a, b) = {a, b, result + 1};
  }

 private:
  struct Slot {
    std::uint32_t a;
    std::uint32_t b;
    std::uint32_t result;  // plus 1
  };

  Slot& slot_of(std::uint32_t a, std::uint32_t b) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (std::uint64_t{a} * 0x9e3779b97f4a7c15 + b) * 0xd6e8feb86659fd93 >> 32 & mask;
    while (slots_[at].result != 0 && (slots_[at].a != a || slots_[at].b != b)) at = (at + 1) & mask;
    return slots_[at];
  }

  void make_room() {
    constexpr std::size_t kFewest = 64;
    constexpr std::size_t kAlwaysKept = 1 << 16;
    Budget& budget = slots_.budget();
    if (forgets_ == Forgets::IfShort && slots_.size() >= kAlwaysKept &&
        8 * slots_.size() * sizeof(Slot) > budget.memory_left()) {
      std::ranges::fill(slots_, Slot{});
      count_ = 1;
      return;
    }
    const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(budget, std::max(kFewest, 2 * slots_.size())));
    for (const Slot& slot : old) {
      if (slot.result != 0) slot_of(slot.a, slot.b) = slot;
    }
  }

  Buffer<Slot> slots_;
  Forgets forgets_;
  std::size_t count_ = 0;
};

}  // namespace zermelo::cgt
