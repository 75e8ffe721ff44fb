#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Replaces a call of the library, whose arguments are typed, with the body of the definition that they fit. Says
/// whether there is one.
bool inline_library_call(const Program& program, Function& caller, Expr& call);

}  // namespace zermelo::lang
