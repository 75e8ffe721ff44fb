#pragma once

#include "analysis/numbers/linear.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// A list or text that only loses items from its ends is always a part of the one that was asked about. That one
/// becomes a param, and the field becomes where the part starts, its length, or both.
struct Window {
  std::size_t field;                  // in the rules as they are written
  std::optional<std::size_t> start;   // the new fields; with no `start`, it starts at 0
  std::optional<std::size_t> length;  // with no `length`, it runs to the end
};

/// Rewrites the rules. `invariants` gains what is true of the new fields.
std::vector<Window> find_windows(ir::Program& program, std::vector<Expr>& invariants, Findings& findings);

}  // namespace zermelo::analysis
