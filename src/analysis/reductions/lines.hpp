#pragma once

#include "analysis/numbers/transitions.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// A header's loop whose moves are the same from every position on a line through the box, but for how far the loop
/// runs. In `n -= k for k in 1..n`, the move k from n is the move k - 1 from n - 1. So the line keeps a running extreme
/// or set, and each position adds only the moves that are new. Two such loops, nested, sweep a rectangle.
struct Line {
  std::vector<std::int64_t> direction;  // for each field
  std::size_t pivot;                    // a field whose direction is 1 or -1
};

/// Turns each such loop into a Line statement. `transitions` are those of `program`, and point into it.
std::vector<Line> find_lines(ir::Program& program, const std::vector<Transition>& transitions, Findings& findings);

}  // namespace zermelo::analysis
