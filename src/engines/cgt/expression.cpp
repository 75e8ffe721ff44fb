#include "engines/cgt/expression.hpp"

namespace zermelo::cgt {

Form signed_form(Values& values, const Term& term) {
  return term.is_subtracted ? values.negative(term.form) : term.form;
}

Form total(Values& values, std::span<const Term> terms) {
  Form form = kZero;
  for (const Term& term : terms) form = values.sum(form, signed_form(values, term));
  return form;
}

bool holds(Values& values, Form g, Comparison comparison, Form h) {
  const auto are_equal = [&] {
    return g == h || (!is_short(std::max(g, h)) && values.at_most(g, h) && values.at_most(h, g));
  };
  switch (comparison) {
    case Comparison::Equal: return are_equal();
    case Comparison::NotEqual: return !are_equal();
    case Comparison::Less: return !are_equal() && values.at_most(g, h);
    case Comparison::AtMost: return values.at_most(g, h);
    case Comparison::Greater: return !are_equal() && values.at_most(h, g);
    case Comparison::AtLeast: return values.at_most(h, g);
    case Comparison::Confused: return !values.at_most(g, h) && !values.at_most(h, g);
  }
  return false;
}

}  // namespace zermelo::cgt
