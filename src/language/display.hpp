#pragma once

#include <string>

#include "language/program.hpp"

namespace zermelo::lang {

class GameValues;

/// A value as `print` and `str` show it: as Python would, with positions and moves as the command line writes them.
std::string displayed(const Program& program, GameValues* values, const Datum& value, const Type& type);

}  // namespace zermelo::lang
