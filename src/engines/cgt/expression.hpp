#pragma once

#include "engines/cgt/values.hpp"

// The sums and comparisons that a user types, and what they come to.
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

Form signed_form(Values& values, const Term& term);
Form total(Values& values, std::span<const Term> terms);
bool holds(Values& values, Form g, Comparison comparison, Form h);

}  // namespace zermelo::cgt
