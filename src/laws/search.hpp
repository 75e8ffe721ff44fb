#pragma once

#include "base/budget.hpp"
#include "game/value_table.hpp"
#include "laws/formula.hpp"

namespace zermelo::laws {

/// A formula that gives every value of a table.
struct Law {
  Formula formula;
  std::uint64_t confirmed = 0;  // larger points, which played no part in choosing it
  bool is_recurrence = false;
};

struct NearMiss {
  Formula formula;
  std::uint64_t misses = 0;
};

struct Findings {
  std::vector<Law> laws;  // simplest first
  std::optional<NearMiss> near_miss;
};

struct SearchOptions {
  /// The swept names in the order of a query's arguments. Empty if a formula may not ask about other points.
  std::vector<std::size_t> query_arguments = {};
  /// From 1, a glance, to 3.
  int effort = 3;
};

/// Fits formulas to the smaller points, and keeps those that the larger points confirm and that are much shorter than
/// the table itself. The work is counted, not timed, so the result is the same on every run.
Findings find_laws(const ValueTable& table, const SearchOptions& options, Budget& budget);

}  // namespace zermelo::laws
