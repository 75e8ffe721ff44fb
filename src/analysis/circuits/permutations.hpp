#pragma once

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::symbolic {

struct BoardSymmetries {
  /// All that keep the turn but the identity: the declared ones, a grid's turns and reflections, or some automorphisms
  /// of any other board.
  std::vector<Bitboards::Permutation> group;
  std::vector<Bitboards::Permutation> generators;
  bool has_all_the_declared = false;
};

/// Each is proved to map the moves onto themselves, and to keep the endings.
BoardSymmetries symmetries_of(const Derivation& derived, Budget& budget);

}  // namespace zermelo::symbolic
