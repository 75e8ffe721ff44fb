#pragma once

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::symbolic {

struct BoardSymmetries {
  /// All that keep the turn but the identity: of the grids' turns and reflections, and of the declared ones.
  std::vector<Bitboards::Permutation> group;
  bool has_all_the_declared = false;
};

/// Each is proved to map the moves onto themselves, and to keep the endings.
BoardSymmetries symmetries_of(const Derivation& derived, Budget& budget);

}  // namespace zermelo::symbolic
