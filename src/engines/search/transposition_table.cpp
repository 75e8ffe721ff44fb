#include "engines/search/transposition_table.hpp"

namespace zermelo {

void TranspositionTable::add(KeyView key, Bounds bounds, std::uint64_t work) {
  constexpr std::uint64_t kBytesWhileGrowing = 72;  // for each key, with the old table beside the new
  if (map_.size() % 1024 == 1023 && kBytesWhileGrowing * map_.size() + 16 * words_ > budget_.memory_limit() / 4 * 3)
    forget_some();
  std::uint64_t& entry = map_[key];
  words_ += entry == 0 && !key.is_short() ? key.size() : 0;
  const Bounds known = bounds_in(entry);
  const std::uint64_t effort = std::max<std::uint64_t>(zr::bit_width(work | 1), entry >> 2 * kScoreBits);
  entry = static_cast<std::uint64_t>(std::max(known.lower, bounds.lower) + kWin) |
          static_cast<std::uint64_t>(kWin - std::min(known.upper, bounds.upper)) << kScoreBits |
          effort << 2 * kScoreBits;
}

void TranspositionTable::forget_some() {
  std::array<std::uint64_t, 66> counts{};
  map_.for_each([&](KeyView, std::uint64_t entry) { ++counts[entry >> 2 * kScoreBits]; });
  std::uint64_t least = counts.size();
  for (std::uint64_t kept = 0; least > 0 && (kept += counts[least - 1]) <= map_.size() / 3;) --least;
  KeyMap kept(budget_);
  words_ = 0;
  // Keys that arrive in the order of their hashes would pile up in a table that is still small.
  for (std::uint64_t turn = 0; turn < 16; ++turn) {
    map_.for_each([&](KeyView key, std::uint64_t entry) {
      if (entry >> 2 * kScoreBits < least || hash_of(key) % 16 != turn) return;
      kept[key] = entry;
      words_ += key.is_short() ? 0 : key.size();
    });
  }
  map_ = std::move(kept);
}

}  // namespace zermelo
