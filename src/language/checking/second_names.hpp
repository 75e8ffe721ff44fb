#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Lists, sets and dicts are values here, and Python's are shared. Reports each change that Python would show under a
/// second name which is then read, and each iterator that is read twice, in these checked functions and their helpers.
void check_second_names(Program& program, const std::vector<const Function*>& functions);

}  // namespace zermelo::lang
