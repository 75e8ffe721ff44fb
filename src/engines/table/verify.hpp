#pragma once

#include "engines/table/table.hpp"

namespace zermelo::table {

/// Checks every block, then every position against its children, and that the table holds its root (or every position)
/// and has the totals that it says. Returns the first fault. It shares no solving logic with the engines.
std::optional<std::string> find_fault(const Table& table, const Ruleset& rules, const std::optional<Position>& root,
                                      Budget& budget);

}  // namespace zermelo::table
