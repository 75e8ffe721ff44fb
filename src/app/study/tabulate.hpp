#pragma once

#include "engines/game/value_table.hpp"
#include "laws/cases/sweep_runner.hpp"

namespace zermelo {

/// Keeps the points at which `query` gives `value`.
struct RowFilter {
  Query query = Query::Outcome;
  std::int64_t value = 0;
};

using RowVisitor = std::function<void(const Point& point, std::int64_t value)>;

/// Each returns the limit or the interrupt that ended the sweep early, if one did.
std::optional<Error> for_each_kept_point(SweepRunner& runner, const std::optional<RowFilter>& only,
                                         const std::function<void(const Point&)>& visit);
std::optional<Error> for_each_row(SweepRunner& runner, Query query, const std::optional<RowFilter>& only,
                                  const RowVisitor& visit);

ValueTable tabulate(SweepRunner& runner, Query query, const std::optional<RowFilter>& only = {},
                    std::size_t most = SIZE_MAX);

/// The distinct values of one name, ascending, and each row's index among them.
struct Axis {
  std::vector<Datum> values;
  std::vector<std::size_t> index_of_row;
};
Axis axis_of(const ValueTable& table, std::size_t name);

std::string csv_cell(const Datum& value);

}  // namespace zermelo
