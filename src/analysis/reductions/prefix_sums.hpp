#pragma once

#include "analysis/numbers/linear.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// Replaces the sum of a slice of state-free data by the difference of two prefix sums.
void use_prefix_sums(ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
