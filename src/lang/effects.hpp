#pragma once

#include "lang/program.hpp"

namespace zermelo::lang {

/// Fills in a resolved function's effects, and refuses those that its role does not allow.
void find_effects(const Program& program, Function& function);

Error changed_by_helper(const Location& at, const std::string& field);

}  // namespace zermelo::lang
