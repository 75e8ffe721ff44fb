#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Reports each use that could tell a value from the one that Python would have in its place, in these checked
/// functions and the helpers that they call.
void check_stand_ins(Program& program, const std::vector<const Function*>& functions);

}  // namespace zermelo::lang
