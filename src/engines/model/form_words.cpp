#include "engines/model/form_words.hpp"

#include "base/runtime/integers.hpp"
#include "engines/cgt/operators.hpp"
#include "engines/cgt/printing.hpp"
#include "engines/cgt/reading.hpp"

namespace zermelo::compile {
namespace {

constexpr std::int64_t kFirstFormWord = -0x6a09e667f3bcc908;

bool is_form_word(std::int64_t word) { return zr::span_of(kFirstFormWord, word) <= UINT32_MAX; }

}  // namespace

const std::shared_ptr<cgt::Calculator>& FormWords::calculator() {
  if (!calculator_) calculator_ = std::make_shared<cgt::Calculator>(budget_);
  return calculator_;
}

std::int64_t FormWords::word_of(cgt::Form form) {
  if (cgt::is_short(form) && calculator()->store[form].is_number()) {
    const cgt::Dyadic number = calculator_->store[form].stops[cgt::kLeft];
    if (number.is_integer() && !is_form_word(number.numerator())) return number.numerator();
  }
  if (const std::optional<std::uint32_t> known = numbers_.find(form, 0)) return kFirstFormWord + *known;
  forms_.push_back(form);
  const auto place = static_cast<std::uint32_t>(forms_.size() - 1);
  numbers_.remember(form, 0, place);
  return kFirstFormWord + place;
}

cgt::Form FormWords::form_of(std::int64_t word, const lang::Type& type) {
  if (type == lang::kValue && is_form_word(word)) return forms_[zr::span_of(kFirstFormWord, word)];
  return calculator()->arithmetic.number(word);
}

std::string FormWords::text(std::int64_t word) { return cgt::text_of(*calculator(), form_of(word, lang::kValue)); }

Datum FormWords::operate(lang::Op op, cgt::Form g, cgt::Form h) {
  cgt::Values& values = calculator()->values;
  const auto compared = [&](cgt::Comparison comparison) { return Datum::truth(cgt::holds(values, g, comparison, h)); };
  switch (op) {
    case lang::Op::Add: return word_of(values.sum(g, h));
    case lang::Op::Subtract: return word_of(values.difference(g, h));
    case lang::Op::Less: return compared(cgt::Comparison::Less);
    case lang::Op::LessEqual: return compared(cgt::Comparison::AtMost);
    case lang::Op::Greater: return compared(cgt::Comparison::Greater);
    default: return compared(cgt::Comparison::AtLeast);
  }
}

Datum FormWords::apply(lang::Builtin builtin, const std::vector<Datum>& arguments,
                       const std::vector<lang::Type>& types) {
  cgt::Calculator& theory = *calculator();
  const auto form = [&](std::size_t index) { return form_of(arguments[index].number(), types[index]); };
  if (builtin == lang::Builtin::ValueOperator) {
    const auto op = static_cast<lang::Op>(arguments[0].number());
    if (op != lang::Op::Multiply) return operate(op, form(1), form(2));
    const std::size_t value = types[1] == lang::kValue ? 1 : 2;
    return word_of(theory.values.multiple(form(value), arguments[3 - value].number()));
  }
  if (builtin == lang::Builtin::ParseValue) return word_of(cgt::read_value(theory, arguments[0].text()));
  if (const cgt::Operator* function = cgt::find_operator(lang::signature_of(builtin).names)) {
    std::vector<cgt::Form> forms;
    while (forms.size() < arguments.size()) forms.push_back(form(forms.size()));
    return word_of(function->apply(theory, forms));
  }
  const cgt::Form g = form(0);
  if (!cgt::is_short(g)) throw cgt::only_for_short_games(builtin == lang::Builtin::Mean ? "'mean'" : "'temperature'");
  return word_of(theory.arithmetic.number(builtin == lang::Builtin::Mean ? theory.thermography.mean(g)
                                                                         : theory.thermography.temperature(g)));
}

}  // namespace zermelo::compile
