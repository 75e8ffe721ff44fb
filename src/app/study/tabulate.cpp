#include "app/study/tabulate.hpp"

#include <map>

#include "base/stopping.hpp"
#include "base/text.hpp"

namespace zermelo {

std::string csv_cell(const Datum& value) {
  if (value.is_scalar()) return literal_text(value);
  std::string text = value.is_text() ? value.text() : literal_text(value);
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");  // a spreadsheet would run it as a formula
  std::string cell = "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + "\"";
}

std::optional<Error> for_each_kept_point(SweepRunner& runner, const std::optional<RowFilter>& only,
                                         const std::function<void(const Point&)>& visit) {
  return until_stopped([&] {
    runner.for_each_point([&](const Point& point) {
      if (!only || runner.ask(only->query) == only->value) visit(point);
      return true;
    });
  });
}

std::optional<Error> for_each_row(SweepRunner& runner, Query query, const std::optional<RowFilter>& only,
                                  const RowVisitor& visit) {
  if (query != Query::Outcome && !is_numeric(query))
    throw bad_input(std::string("there is no chart of the ") + name_of(query));
  return for_each_kept_point(runner, only, [&](const Point& point) { visit(point, runner.ask(query)); });
}

ValueTable tabulate(SweepRunner& runner, Query query, const std::optional<RowFilter>& only, std::size_t most) {
  ValueTable table{runner.names(), query};
  table.stopped = for_each_row(runner, query, only, [&](const Point& point, std::int64_t value) {
    if (table.size() == most) throw limit_reached("the size limit of " + counted(most, "point") + " was reached");
    table.add(point, value);
  });
  return table;
}

Axis axis_of(const ValueTable& table, std::size_t name) {
  std::map<Datum, std::size_t> indices;
  for (std::size_t row = 0; row < table.size(); ++row) indices.emplace(table.point(row)[name], 0);
  Axis axis;
  for (auto& [value, index] : indices) {
    index = axis.values.size();
    axis.values.push_back(value);
  }
  for (std::size_t row = 0; row < table.size(); ++row) axis.index_of_row.push_back(indices[table.point(row)[name]]);
  return axis;
}

}  // namespace zermelo
