#pragma once

#include "engines/game/key_map.hpp"
#include "engines/game/search_kernel.hpp"

namespace zermelo {

/// Lower and upper bounds on positions' scores, under their whole keys, so a hit is never false. When memory is short
/// it drops the entries that took least work.
///
///   bits 63..56  bit width of the work   55..28  kWin - upper   27..0  lower + kWin
class TranspositionTable {
 public:
  explicit TranspositionTable(Budget& budget) : budget_(budget), map_(budget) {}

  std::uint64_t size() const { return map_.size(); }
  void prefetch(KeyView key) const { map_.prefetch(key); }
  Bounds find(KeyView key) const { return bounds_in(map_.find(key)); }
  /// Narrows what is known.
  void add(KeyView key, Bounds bounds, std::uint64_t work);

 private:
  static constexpr unsigned kScoreBits = 28;

  static Bounds bounds_in(std::uint64_t entry) {
    return {static_cast<Score>(entry & zr::low_bits(kScoreBits)) - kWin,
            kWin - static_cast<Score>(entry >> kScoreBits & zr::low_bits(kScoreBits))};
  }
  void forget_some();

  Budget& budget_;
  KeyMap map_;  // how far each bound is from the worst, and above those the bit width of the work
  std::uint64_t words_ = 0;
};

}  // namespace zermelo
