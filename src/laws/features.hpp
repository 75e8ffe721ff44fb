#pragma once

#include "game/value_table.hpp"
#include "laws/list_operations.hpp"

namespace zermelo::laws {

/// What formulas are built from: the numbers and lists of numbers that can be read off a point.
struct Features {
  std::vector<Formula> numbers;
  std::vector<ListFormula> lists;
  /// The swept names that are numbers themselves. They are among `numbers` too.
  std::vector<Formula> variables;
  FreeNames free_names;
};

Features features_of(const ValueTable& table);

/// The value at smaller points, such as `grundy(n // 2)`, looked up in `table`, which must outlive the formulas.
/// `fields` are the swept names in the order of a query's arguments, all of them numbers.
std::vector<Formula> recurrences_of(const ValueTable& table, const std::vector<std::size_t>& fields);

}  // namespace zermelo::laws
