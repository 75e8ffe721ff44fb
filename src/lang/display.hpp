#pragma once

#include <string>

#include "lang/program.hpp"

namespace zermelo::lang {

/// A value as `print` and `str` show it: as Python would, with positions and moves as the command line writes them.
std::string displayed(const Program& program, const Datum& value, const Type& type);

}  // namespace zermelo::lang
