#pragma once

#include "ir/vm/instance.hpp"

namespace zermelo::vm {

/// The rules, and `main` if they have it, as a zr::GameModule that needs no compiler.
Binary game_binary(const lang::Program& source, const ir::Program& program);

}  // namespace zermelo::vm
