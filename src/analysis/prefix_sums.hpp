#pragma once

#include "analysis/findings.hpp"
#include "analysis/linear.hpp"

namespace zermelo::analysis {

/// Replaces the sum of a slice of state-free data by the difference of two prefix sums.
void use_prefix_sums(ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
