#include "study/tabulate.hpp"

#include <map>

#include "base/text.hpp"

namespace zermelo {
namespace {

std::string csv_cell(const Datum& value) {
  if (value.is_scalar()) return literal_text(value);
  std::string text = value.is_text() ? value.text() : literal_text(value);
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");  // a spreadsheet would run it as a formula
  std::string cell = "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + "\"";
}

}  // namespace

ValueTable tabulate(Survey& survey, Query query, const std::optional<RowFilter>& only, std::size_t most) {
  ValueTable table{survey.names(), query};
  table.stopped = until_limit([&] {
    survey.for_each_point([&](const Point& point) {
      if (table.size() == most) throw limit_reached("the size limit of " + counted(most, "point") + " was reached");
      if (!only || survey.ask(only->query) == only->value) table.add(point, survey.ask(query));
      return true;
    });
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

std::string csv_of(const ValueTable& table) {
  std::string text = join(table.names, ",") + "," + name_of(table.query) + "\n";
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const Datum& value : table.point(row)) text += csv_cell(value) + ",";
    text += value_text(table.query, table.values[row]) + "\n";
  }
  return text;
}

}  // namespace zermelo
