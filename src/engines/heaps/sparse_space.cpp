#include "engines/heaps/sparse_space.hpp"

#include <algorithm>

namespace zermelo::heaps {
namespace {

/// Afterwards `counts[mask]` is how many more values have an even number of the mask's bits than an odd one.
void walsh_hadamard(std::vector<std::int64_t>& counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t i = 0; i < counts.size(); i = (i + bit + 1) & ~bit) {
      counts[i + bit] = std::exchange(counts[i], counts[i] + counts[i + bit]) - counts[i + bit];
    }
  }
}

}  // namespace

SparseSpace best_space(const HeapRule& rule, const Values& values, std::uint32_t bound) {
  std::vector<std::int64_t> counts[2] = {std::vector<std::int64_t>(bound), std::vector<std::int64_t>(bound)};
  for (std::uint64_t heap = 1; heap < values.size(); ++heap) ++counts[heap % 2][values[heap]];
  std::ranges::for_each(counts, walsh_hadamard);

  // The heap's parity can count only if every split takes an even number, or every one an odd number.
  const auto taken = static_cast<std::uint32_t>(rule.cuts[0] % 2);
  const bool parity_counts = std::ranges::all_of(rule.cuts, [&](std::uint64_t cut) { return cut % 2 == taken; });
  SparseSpace best;
  std::int64_t least = INT64_MAX;
  for (std::uint32_t mask = 1; mask < bound; ++mask) {
    for (const SparseSpace space : {SparseSpace{mask}, SparseSpace{mask, {taken, 1 - taken}}}) {
      const std::int64_t surplus =
          (space.flips[0] != 0 ? -1 : 1) * counts[0][mask] + (space.flips[1] != 0 ? -1 : 1) * counts[1][mask];
      if (surplus >= least || (space.flips[0] != space.flips[1] && !parity_counts)) continue;
      least = surplus;
      best = space;
    }
  }
  return best;
}

}  // namespace zermelo::heaps
