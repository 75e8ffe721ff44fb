#include "engines/bulk/key_set.hpp"

#include "engines/bulk/store.hpp"

namespace zermelo::bulk {

void KeySet::reserve(std::size_t count, Workers* workers) {
  if (count <= room_ && !slots_.empty()) return;
  check_tier_size(count);
  const std::size_t room = std::min(std::max(count, 2 * room_), kLargestTier);
  edit();
  slots_.resize(room * 7 / 4 + 8);
  number_mask_ = static_cast<std::uint32_t>(zr::low_bits(zr::bit_width(room)));
  constexpr std::size_t kPiece = 1 << 15;
  if (workers == nullptr) {
    index(0, keys_.size(), false);
  } else {
    workers->run((keys_.size() + kPiece - 1) / kPiece, [&](std::size_t piece, std::size_t) {
      index(piece * kPiece, std::min(keys_.size(), (piece + 1) * kPiece), workers->count() > 1);
    });
  }
  room_ = room;
}

void KeySet::index(std::size_t first, std::size_t end, bool is_shared) {
  constexpr std::size_t kAhead = 24;
  for (std::size_t number = first; number < end; ++number) {
    if (number + kAhead < end) prefetch_slot(hash_of(keys_[number + kAhead]));
    const std::uint64_t hash = hash_of(keys_[number]);
    for (std::size_t at = home(hash);; at = next(at)) {
      const std::atomic_ref slot(slots_[at]);
      std::uint32_t seen = slot.load(std::memory_order_relaxed);
      if (seen != 0) continue;
      if (!is_shared) slot.store(slot_for(number, hash), std::memory_order_relaxed);
      if (!is_shared || slot.compare_exchange_strong(seen, slot_for(number, hash), std::memory_order_relaxed)) break;
    }
  }
}

}  // namespace zermelo::bulk
