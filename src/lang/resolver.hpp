#pragma once

#include "lang/program.hpp"

namespace zermelo::lang {

/// Binds every name, works out each function's effects, and checks that each construct stands where it may.
void resolve_names(Program& program);

/// The same for one function, given a program whose earlier declarations are resolved.
void resolve_function(const Program& program, Function& function);

}  // namespace zermelo::lang
