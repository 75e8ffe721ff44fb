#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Fills in the effects of a resolved function and, after it, its nested helpers. Reports those that its role does not
/// allow.
void find_effects(Program& program, const std::vector<Function*>& functions);

Error changed_by_helper(const Location& at, const std::string& field);

}  // namespace zermelo::lang
