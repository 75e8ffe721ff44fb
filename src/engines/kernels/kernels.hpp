#pragma once

#include "engines/game/kernels.hpp"
#include "engines/model/compiled_game.hpp"

namespace zermelo::kernel {

/// The kernels of a game, which outlives them. Nothing is analysed or compiled until they are first asked to solve.
std::unique_ptr<Kernels> kernels_for(compile::CompiledGame& game);

}  // namespace zermelo::kernel
