#pragma once

#include "analysis/linear.hpp"

namespace zermelo::analysis {

/// Brings the rules into the form in which the analyses see most: helpers that are one expression are inlined, a
/// header's loop over a few constants is unrolled, and second names go.
void simplify(ir::Program& program);

/// Folds constants, and drops the statements that they rule out. `rewriter` is applied on the way.
ir::Block simplified(const ir::Block& block, const ir::Rewriter& rewriter);

}  // namespace zermelo::analysis
