#pragma once

#include "ir/program.hpp"

namespace zermelo::standalone {

/// Gives an operand a statement of its own wherever C++ could be seen not to go from left to right.
void spell_out_order(ir::Function& function);

}  // namespace zermelo::standalone
