#include "app/api/forms.hpp"
#include "app/study/thermograph.hpp"
#include "engines/cgt/printing.hpp"
#include "engines/cgt/reading.hpp"

namespace zermelo {
namespace {

using cgt::Calculator;
using cgt::Form;
using detail::Forms;

std::vector<CanonicalForm> options_of(const CanonicalForm& g, cgt::Side side) {
  std::vector<CanonicalForm> options;
  for (const Form option :
       Forms::with(g, [&](Calculator&theory, Form form) { return cgt::sorted_options(theory, form, side); }))
    options.push_back(Forms::derived(g, [&](Calculator&, Form) { return option; }));
  return options;
}

CanonicalForm stop_of(const CanonicalForm& g, cgt::Side side) {
  return Forms::derived(
      g, [&](Calculator& theory, Form form) { return theory.arithmetic.number(theory.store[form].stops[side]); });
}

}  // namespace

CanonicalForm Forms::make(const std::function<Form(Calculator&)>& work) {
  const auto forms = std::make_shared<Forms>();
  return {forms, work(forms->calculator)};
}

CanonicalForm Forms::of(Solver& solver, const Position& position) {
  const Form form = solver.form(position);
  return make([&](Calculator& theory) { return theory.arithmetic.copy(solver.calculator().store, form); });
}

Form Forms::beside(const CanonicalForm& g, const CanonicalForm& h) {
  if (g.forms_ == h.forms_) return h.form_;
  return with(g, [&](Calculator& theory, Form) { return theory.arithmetic.copy(h.forms_->calculator.store, h.form_); });
}

CanonicalForm::CanonicalForm(std::int64_t integer)
    : CanonicalForm(Forms::make([&](Calculator& theory) { return theory.arithmetic.number(integer); })) {}

CanonicalForm CanonicalForm::parse(const std::string& text) {
  return Forms::make([&](Calculator& theory) { return cgt::read_value(theory, text); });
}

std::string CanonicalForm::text() const { return Forms::with(*this, cgt::text_of); }

char CanonicalForm::outcome_class() const {
  return Forms::with(*this, [](Calculator& theory, Form g) { return static_cast<char>(theory.arithmetic.outcome(g)); });
}

std::vector<CanonicalForm> CanonicalForm::left_options() const { return options_of(*this, cgt::kLeft); }
std::vector<CanonicalForm> CanonicalForm::right_options() const { return options_of(*this, cgt::kRight); }
std::uint64_t CanonicalForm::birthday() const { return forms_->calculator.store[form_].birthday; }
CanonicalForm CanonicalForm::left_stop() const { return stop_of(*this, cgt::kLeft); }
CanonicalForm CanonicalForm::right_stop() const { return stop_of(*this, cgt::kRight); }

CanonicalForm CanonicalForm::temperature() const {
  return Forms::derived(
      *this, [](Calculator& theory, Form g) { return theory.arithmetic.number(theory.thermography.temperature(g)); });
}

CanonicalForm CanonicalForm::mean() const {
  return Forms::derived(
      *this, [](Calculator& theory, Form g) { return theory.arithmetic.number(theory.thermography.mean(g)); });
}

std::optional<CanonicalForm> CanonicalForm::atomic_weight() const {
  const std::optional<Form> weight =
      Forms::with(*this, [](Calculator& theory, Form g) { return cgt::atomic_weight(theory.arithmetic, g); });
  return weight ? std::optional(CanonicalForm(forms_, *weight)) : std::nullopt;
}

std::string CanonicalForm::thermograph_svg() const {
  return Forms::with(*this, [](Calculator& theory, Form g) {
    return svg_of(theory.thermography.thermograph(g), cgt::brief_text_of(theory, g));
  });
}

CanonicalForm CanonicalForm::operator*(std::int64_t times) const {
  return Forms::derived(*this, [&](Calculator& theory, Form g) { return theory.arithmetic.multiple(g, times); });
}

CanonicalForm CanonicalForm::plus(const CanonicalForm& other) const {
  const Form h = Forms::beside(*this, other);
  return Forms::derived(*this, [&](Calculator& theory, Form g) { return theory.arithmetic.sum(g, h); });
}

std::partial_ordering CanonicalForm::operator<=>(const CanonicalForm& other) const {
  const Form h = Forms::beside(*this, other);
  return Forms::with(*this, [&](Calculator& theory, Form g) {
    return g == h                            ? std::partial_ordering::equivalent
           : theory.arithmetic.at_most(g, h) ? std::partial_ordering::less
           : theory.arithmetic.at_most(h, g) ? std::partial_ordering::greater
                                             : std::partial_ordering::unordered;
  });
}

}  // namespace zermelo
