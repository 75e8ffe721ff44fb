#pragma once

#include "engines/bulk/move_files.hpp"

namespace zermelo::bulk {

/// Solves the open tier in no memory but its column, by visiting its unsolved positions again and again. They
/// are expanded each time, unless their moves are in `files`. A tier with
/// no move inside it takes one sweep. False if a cycle leaves Grundy values or margins undefined.
bool solve_by_sweeps(Context& context, Evaluation& evaluation, Column& column, std::optional<MoveFiles> files = {});

}  // namespace zermelo::bulk
