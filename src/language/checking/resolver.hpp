#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Binds every name, works out each function's effects, and checks that each construct stands where it may.
void resolve_names(Program& program);

/// The same for one function, given a program whose earlier declarations are resolved.
void resolve_function(Program& program, Function& function);

/// The same for a copy of a definition in the library, which sees nothing of any program.
void resolve_library_function(Function& definition);

}  // namespace zermelo::lang
