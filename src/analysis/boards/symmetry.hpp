#pragma once

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

enum class ProofEffort : std::uint8_t {
  Quick,  // so that it can be tried before any solving
  Long,   // some seconds
};

/// Whether every declared symmetry is shown to hold at every position that the fields' types allow. It may miss a true
/// one, but never passes a false one. With `may_transpose`, the one field is a grid, and its image may have the sides
/// swapped.
bool are_symmetries_proved(const Rules& rules, ProofEffort effort, bool may_transpose = false);

/// Whether each cell of each image depends on at most one cell, in the same way whoever is to move.
bool are_symmetries_cell_by_cell(const Rules& rules);

}  // namespace zermelo::symbolic
