#pragma once

#include <string>

#include "language/source.hpp"

namespace zermelo::lang {

/// Whether a take-and-break code is more than octal: it has a digit from 8 to F, or a repeating tail as in "0.[3]".
bool is_beyond_octal(std::string_view code);

/// The rules that such a code is shorthand for. A fault in it is an error at `at`.
std::string rules_of_code(std::string_view code, const Location& at);

}  // namespace zermelo::lang
