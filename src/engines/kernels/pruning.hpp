#pragma once

#include "engines/game/search_checkpoint.hpp"
#include "engines/game/search_kernel.hpp"
#include "engines/game/symmetry_use.hpp"
#include "engines/model/compiled_game.hpp"

namespace zermelo::kernel {

/// Null if the game splits other than as a board does. It compiles nothing until it is asked to search.
std::unique_ptr<SearchKernel> search_kernel_for(compile::CompiledGame& game, SymmetryUse symmetry,
                                                SearchCheckpoint* checkpoint = nullptr);

}  // namespace zermelo::kernel
