#pragma once

#include "base/budget.hpp"
#include "engines/game/value_table.hpp"
#include "laws/synthesis/hints.hpp"

namespace zermelo::laws {

/// A formula that gives every value of a table.
struct Fit {
  Formula formula;
  std::uint64_t confirmed = 0;  // larger points, which played no part in choosing it
};

struct NearMiss {
  Formula formula;
  std::uint64_t misses = 0;
};

struct Findings {
  std::vector<Fit> laws;  // simplest first
  std::optional<NearMiss> near_miss;
  double work = 0;  // in units of about a second
};

struct SearchOptions {
  /// If given, the rules suggest terms and constants, and a formula may ask about other points.
  const Origin* origin = nullptr;
  /// From 1, a glance, to 3.
  int effort = 3;
  /// Only the table's first rows can count as confirming a law; the others were added because earlier ones failed.
  std::size_t original_rows = SIZE_MAX;
};

/// Fits formulas to the smaller points, and keeps those that the larger points confirm and that are much shorter than
/// the table itself. The work is counted, not timed, so the result is the same on every run.
Findings find_laws(const ValueTable& table, const SearchOptions& options, Budget& budget);

}  // namespace zermelo::laws
