#pragma once

#include "analysis/numbers/linear.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// A number, or the items of a list or bag, that the rules only add, subtract and multiply, and then read modulo a
/// state-free number. Positions that agree modulo that number have matching moves.
struct Residue {
  std::size_t field;
  Expr modulus;
};

/// Rewrites the moves to keep such fields reduced.
std::vector<Residue> find_residues(ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
