#pragma once

#include "compile/compiled_game.hpp"
#include "game/search_kernel.hpp"
#include "game/symmetry_use.hpp"

namespace zermelo::kernel {

/// For a game that does not split. It compiles nothing until it is asked to search.
std::unique_ptr<SearchKernel> search_kernel_for(compile::CompiledGame& game, SymmetryUse symmetry);

}  // namespace zermelo::kernel
