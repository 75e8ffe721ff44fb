#pragma once

#include "engines/game/value_table.hpp"

namespace zermelo::cli {

// Tables of values for people.

/// A grid for two names, and otherwise a line for each point.
std::string table_text(const ValueTable& table);

/// The points alone, with what helps to see a pattern in numbers: gaps, binary, factors, and a line for the OEIS.
std::string points_text(const ValueTable& table, bool with_values);

}  // namespace zermelo::cli
