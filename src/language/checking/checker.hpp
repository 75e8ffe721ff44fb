#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Gives every expression and variable its type, and makes a version of each helper for each way it is called.
/// Types start at `Never` and only widen, so a function is simply checked again until nothing changes. Errors go
/// to the program's list.
void check_types(Program& program);

/// The same for one function, given a program whose earlier declarations are checked.
void check_function(Program& program, Function& function);

}  // namespace zermelo::lang
