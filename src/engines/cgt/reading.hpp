#pragma once

#include "engines/cgt/calculator.hpp"

namespace zermelo::cgt {

/// One summand of an expression.
struct Term {
  Form form = kZero;  // as it is written, before its sign
  bool is_subtracted = false;
  std::optional<std::size_t> position = {};  // whatever a PositionReader calls it
};

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast, Confused };

struct Expression {
  std::vector<Term> terms;
  std::optional<Comparison> comparison = {};
  std::vector<Term> compared = {};
};

/// Gets the two texts of NAME(ARGUMENTS).
using PositionReader = std::function<Term(const std::string& name, const std::string& arguments)>;

/// Every printed form, sums of them, the functions of operators.hpp, and one comparison. `origin` names the text in
/// errors.
Expression read_expression(Calculator& calculator, std::string_view text, const std::string& origin,
                           const PositionReader& read_position);
/// The same with no position and no comparison.
Form read_value(Calculator& calculator, std::string_view text);

Form signed_form(Values& values, const Term& term);
Form total(Values& values, std::span<const Term> terms);
bool holds(Values& values, Form g, Comparison comparison, Form h);

}  // namespace zermelo::cgt
