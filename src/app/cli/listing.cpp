#include "app/cli/listing.hpp"

#include <fmt/format.h>

#include "app/cli/terminal.hpp"
#include "app/study/tabulate.hpp"
#include "base/runtime/numbers.hpp"
#include "base/text.hpp"

namespace zermelo::cli {
namespace {

std::string painted(const ValueTable& table, std::int64_t value, const std::string& text) {
  if (!table.labels.empty()) return text;
  return !is_numeric(table.query) ? coloured(text, static_cast<Outcome>(value)) : value == 0 ? bold(text) : text;
}

std::string list_text(const ValueTable& table) {
  Rows rows(1);
  for (const std::string& name : table.names) rows[0].push_back(bold(name));
  rows[0].push_back(bold(name_of(table.query)));
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::ranges::transform(table.point(row), std::back_inserter(rows.emplace_back()), cell_text);
    rows.back().push_back(painted(table, table.values[row], table.text(table.values[row])));
  }
  return aligned(rows);
}

std::string grid_text(const ValueTable& table, const Axis& down, const Axis& across) {
  const auto brief = [&](std::int64_t value) {
    return table.query == Query::Outcome ? std::string(1, "LD."[value + 1]) : table.text(value);
  };
  const std::size_t columns = across.values.size();
  std::vector<std::optional<std::int64_t>> cells(down.values.size() * columns);
  for (std::size_t row = 0; row < table.size(); ++row)
    cells[down.index_of_row[row] * columns + across.index_of_row[row]] = table.values[row];
  const auto [low, high] = std::ranges::minmax(table.values);
  std::size_t width = std::max(brief(low).size(), brief(high).size());
  for (const std::string& label : table.labels) width = std::max(width, label.size());
  for (const Datum& value : across.values) width = std::max(width, cell_text(value).size());
  const std::string corner = table.names[0] + " \\ " + table.names[1];
  std::size_t margin = corner.size();
  for (const Datum& value : down.values) margin = std::max(margin, cell_text(value).size());

  std::string line = fmt::format("{:>{}} ", corner, margin);
  for (const Datum& value : across.values) line += fmt::format(" {:>{}}", cell_text(value), width);
  std::string text = bold(line) + "\n";
  for (std::size_t row = 0; row < down.values.size(); ++row) {
    line = bold(fmt::format("{:>{}} ", cell_text(down.values[row]), margin));
    for (const std::optional<std::int64_t>& cell : std::span(cells).subspan(row * columns, columns)) {
      const std::string shown = cell ? brief(*cell) : "";
      line.append(width + 1 - shown.size(), ' ') += cell ? painted(table, *cell, shown) : "";
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return table.query == Query::Outcome ? text + faint("L lose, D draw, . win") + "\n" : text;
}

std::string factors_text(std::int64_t number) {
  if (number < 2) return "";
  const zr::Factors factors = zr::factorize(static_cast<zr::u64>(number));
  std::vector<std::string> powers;
  for (const zr::i64 *at = factors.primes, *const end = at + factors.count; at != end;) {
    const auto exponent = std::count(at, end, *at);
    powers.push_back(exponent == 1 ? std::to_string(*at) : fmt::format("{}^{}", *at, exponent));
    at += exponent;
  }
  return join(powers, " * ");
}

}  // namespace

std::string table_text(const ValueTable& table) {
  if (table.names.size() != 2 || table.size() == 0) return list_text(table);
  const Axis down = axis_of(table, 0);
  const Axis across = axis_of(table, 1);
  const bool is_sparse = down.values.size() * across.values.size() > 8 * table.size();
  const bool is_wide = std::ranges::any_of(table.labels, [](const std::string& label) { return label.size() > 16; });
  return is_sparse || is_wide || !across.values[0].is_scalar() ? list_text(table) : grid_text(table, down, across);
}

std::string points_text(const ValueTable& table, bool with_values) {
  if (table.size() == 0) return "No point has that value.\n";
  Rows rows(table.size() + 1);
  Rows sequences;
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    const auto add_column = [&](const std::string& heading, const std::function<std::string(std::size_t)>& cell) {
      rows[0].push_back(bold(heading));
      for (std::size_t row = 0; row < table.size(); ++row) rows[row + 1].push_back(cell(row));
    };
    const auto number = [&](std::size_t row) { return table.point(row)[name].number(); };
    add_column(table.names[name], [&](std::size_t row) { return cell_text(table.point(row)[name]); });
    if (table.point(0)[name].kind() != Datum::Kind::Int) continue;
    add_column("gap", [&](std::size_t row) {
      return row == 0 ? "" : fmt::format("{:+}", static_cast<zr::i128>(number(row)) - number(row - 1));
    });
    add_column("binary", [&](std::size_t row) { return fmt::format("{:b}", number(row)); });
    add_column("factors", [&](std::size_t row) { return factors_text(number(row)); });
    std::vector<std::string> terms;
    for (std::size_t row = 0; row < table.size(); ++row) terms.push_back(std::to_string(number(row)));
    sequences.push_back({table.names.size() == 1 ? "" : table.names[name] + ":", join(terms, ", ")});
  }
  if (with_values) rows[0].push_back(bold(name_of(table.query)));
  for (std::size_t row = 0; with_values && row < table.size(); ++row)
    rows[row + 1].push_back(table.text(table.values[row]));
  return aligned(rows) + (sequences.empty() ? "" : "\n" + aligned(sequences));
}

}  // namespace zermelo::cli
