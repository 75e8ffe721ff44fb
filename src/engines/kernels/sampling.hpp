#pragma once

#include <functional>

#include "codegen/native/kernels.hpp"
#include "engines/game/game.hpp"

namespace zermelo::kernel {

/// What a kernel has found for a position of the rules as they are written; nothing if it has not come to it.
using Solved = std::function<std::optional<std::int64_t>(KeyView)>;

/// Checks a kernel, and the analyses behind it, against the unreduced rules. Along one random line of play from `root`,
/// each value must follow from those of the position's moves. A mismatch is an internal error. The work is small and
/// fixed: a position with too many moves ends the line.
void check_sample(Game& game, emit::KernelValue kind, KeyView root, std::uint64_t seed, const Solved& solved);

}  // namespace zermelo::kernel
