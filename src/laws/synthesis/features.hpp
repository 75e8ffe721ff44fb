#pragma once

#include "engines/game/value_table.hpp"
#include "laws/synthesis/list_operations.hpp"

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

}  // namespace zermelo::laws
