#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Checks that a typed function writes only what it may, and records how each variable is used: whether it is ever
/// changed, and where it may be read before it has a value. Adds to its `errors`.
void check_variable_use(Program& program, Function& function);

}  // namespace zermelo::lang
