#pragma once

#include "ir/keys/packing.hpp"
#include "language/program.hpp"

namespace zermelo::compile {

/// Whether a symmetry only moves cells about, the same way whatever they hold, among cells of one type.
/// Then what it does to single bits of a key is all that it does, and a table can stand in for it.
bool only_moves_cells(const lang::Program& program, const lang::Function& symmetry, const Packing& packing);

}  // namespace zermelo::compile
