#pragma once

#include <array>
#include <bit>

#include "engines/game/heap_rule.hpp"
#include "engines/heaps/values.hpp"

namespace zermelo::heaps {

/// Sorts nim-values into common and rare by the parity of some of their bits, and perhaps of the heap, in such a way
/// that a split into two common heaps reaches a rare value. So a common value can be reached only through a rare heap,
/// and in many games there are very few of those (Berlekamp, Conway and Guy, Winning Ways).
struct SparseSpace {
  std::uint32_t mask = 0;
  std::array<std::uint32_t, 2> flips = {};  // for even and odd heaps

  bool is_rare(std::uint64_t heap, std::uint32_t value) const {
    return __builtin_parity(value & mask) == static_cast<int>(flips[heap % 2]);
  }
};

/// The space with the fewest rare heaps so far. `bound` is a power of two above every value.
SparseSpace best_space(const HeapRule& rule, const Values& values, std::uint32_t bound);

}  // namespace zermelo::heaps
