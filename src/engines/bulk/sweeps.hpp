#pragma once

#include "engines/bulk/evaluation.hpp"

namespace zermelo::bulk {

/// Solves the open tier in no memory but its column, by expanding its unsolved positions again and again. A tier with
/// no move inside it takes one sweep. False if a cycle leaves Grundy values or margins undefined.
bool solve_by_sweeps(Context& context, Evaluation& evaluation, Column& column);

}  // namespace zermelo::bulk
