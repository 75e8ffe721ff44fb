#pragma once

#include "ir/program.hpp"
#include "laws/synthesis/features.hpp"

namespace zermelo::laws {

/// The rules that a table's values come from.
struct Origin {
  const ir::Program& rules;
  /// For each of the table's names, the Param, Field or Turn that it is.
  std::vector<ir::Expr> variables;
};

/// The numbers that are written in the rules, ascending.
List constants_in(const ir::Program& rules);

/// Adds, at a low cost, what the rules themselves work out from the names, the gaps between what they compare, and
/// counts of items by the rules' moduli.
void add_terms_of_rules(const Origin& origin, const ValueTable& table, Features& features);

/// The value at smaller points, such as `grundy(n // 2)`, and in a scoring game the margin that each simple move gives.
/// They are looked up in `table`. None unless the names are all numbers, and hold every field.
std::vector<Formula> recurrences_of(const Origin& origin, const ValueTable& table, const Features& features);

}  // namespace zermelo::laws
