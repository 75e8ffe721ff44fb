#pragma once

#include "analysis/numbers/transitions.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// Inverts the moves: each function that it gives emits, from a position, the positions that have a move to it, once
/// for each such move. Retrograde analysis then needs to store no moves. Nothing if some move cannot be inverted.
std::optional<std::vector<ir::Function>> find_unmoves(const ir::Program& program,
                                                      const std::vector<Transition>& transitions, Findings& findings);

}  // namespace zermelo::analysis
