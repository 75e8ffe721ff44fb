#pragma once

#include "engines/game/search_kernel.hpp"
#include "engines/game/symmetry_use.hpp"
#include "engines/model/compiled_game.hpp"

namespace zermelo::kernel {

/// For a game that does not split. It compiles nothing until it is asked to search.
std::unique_ptr<SearchKernel> search_kernel_for(compile::CompiledGame& game, SymmetryUse symmetry);

}  // namespace zermelo::kernel
