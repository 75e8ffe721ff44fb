#pragma once

#include <map>
#include <mutex>

#include "engines/game/algebras.hpp"
#include "engines/game/key_map.hpp"

namespace zermelo::bulk {

/// A code for each of many positions, kUnseen at first. A game has few distinct codes, so a cell is a one-byte or
/// two-byte number in a palette for as long as that will do. Threads may set different cells while others read.
class Column {
 public:
  Column(Budget& budget, std::size_t size);

  std::size_t size() const { return size_; }
  void prefetch(std::size_t index) const { __builtin_prefetch(cells_.data() + index * width_); }

  [[gnu::always_inline]] Code get(std::size_t index) const {
    if (width_ == sizeof(Code)) return load<Code>(index);
    const std::uint32_t entry = width_ == 1 ? load<std::uint8_t>(index) : load<std::uint16_t>(index);
    return entry == escape_ ? escaped(index) : palette_[entry];
  }

  void set(std::size_t index, Code code) {
    if (width_ == sizeof(Code)) return store(index, code);
    std::uint32_t entry = std::atomic_ref(guesses_[guess_for(code)]).load(std::memory_order_acquire);
    if (palette_[entry] != code) entry = entry_for(index, code);
    width_ == 1 ? store(index, static_cast<std::uint8_t>(entry)) : store(index, static_cast<std::uint16_t>(entry));
  }

  /// Widens the cells if the palette has overflowed. No other thread may be using them.
  void tidy();
  /// Tells how many cells of a range hold each code.
  void count(std::size_t first, std::size_t end, const std::function<void(Code, std::uint64_t)>& visit) const;

 private:
  Column(Budget& budget, std::size_t size, std::size_t width);

  template <class T>
  T load(std::size_t index) const {
    return std::atomic_ref(reinterpret_cast<T*>(cells_.data())[index]).load(std::memory_order_acquire);
  }
  template <class T>
  void store(std::size_t index, T cell) {
    std::atomic_ref(reinterpret_cast<T*>(cells_.data())[index]).store(cell, std::memory_order_release);
  }
  std::size_t guess_for(Code code) const { return code * 0x9E3779B97F4A7C15 >> (61 - 8 * width_); }
  std::uint32_t entry_for(std::size_t index, Code code);
  Code escaped(std::size_t index) const;

  /// What the rare paths use, under a lock.
  struct Shared {
    explicit Shared(Budget& budget) : overflow(budget) {}

    std::mutex mutex;
    std::map<Code, std::uint32_t> entries{{kUnseen, 0}};
    KeyMap overflow;  // by index, for the cells that hold `escape_`
  };

  std::size_t size_;
  std::size_t width_;
  std::uint32_t escape_;
  Buffer<std::uint8_t> cells_;
  Buffer<Code> palette_;
  Buffer<std::uint16_t> guesses_;  // by hash, the entry that probably holds a code
  std::unique_ptr<Shared> shared_;
};

}  // namespace zermelo::bulk
