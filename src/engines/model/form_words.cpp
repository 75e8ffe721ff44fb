#include "engines/model/form_words.hpp"

#include "base/runtime/integers.hpp"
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
  const cgt::FormStore::Node& node = calculator()->store[form];
  const cgt::Dyadic stop = node.stops[cgt::kLeft];
  if (node.is_number() && stop.is_integer() && !is_form_word(stop.numerator())) return stop.numerator();
  numbers_.resize(calculator_->store.size());
  if (numbers_[form] == 0) {
    forms_.push_back(form);
    numbers_[form] = static_cast<std::uint32_t>(forms_.size());
  }
  return kFirstFormWord + numbers_[form] - 1;
}

cgt::Form FormWords::form_of(std::int64_t word, const lang::Type& type) {
  if (type == lang::kValue && is_form_word(word)) return forms_[zr::span_of(kFirstFormWord, word)];
  return calculator()->arithmetic.number(word);
}

std::string FormWords::text(std::int64_t word) { return cgt::text_of(*calculator(), form_of(word, lang::kValue)); }

Datum FormWords::operate(lang::Op op, cgt::Form g, cgt::Form h) {
  cgt::Arithmetic& arithmetic = calculator()->arithmetic;
  const auto compared = [&](cgt::Comparison comparison) {
    return Datum::truth(cgt::holds(arithmetic, g, comparison, h));
  };
  switch (op) {
    case lang::Op::Add: return word_of(arithmetic.sum(g, h));
    case lang::Op::Subtract: return word_of(arithmetic.difference(g, h));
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
    return word_of(theory.arithmetic.multiple(form(value), arguments[3 - value].number()));
  }
  if (builtin == lang::Builtin::ParseValue) return word_of(cgt::read_value(theory, arguments[0].text()));
  const cgt::Form g = form(0);
  return word_of(theory.arithmetic.number(builtin == lang::Builtin::Mean ? theory.thermography.mean(g)
                                                                         : theory.thermography.temperature(g)));
}

}  // namespace zermelo::compile
