#include "app/api/forms.hpp"
#include "app/study/thermograph.hpp"
#include "engines/cgt/operators.hpp"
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

void expect_short(const CanonicalForm& g, const char* what) {
  if (g.is_loopy()) throw cgt::only_for_short_games(what);
}

std::vector<CanonicalForm> incentives_of(const CanonicalForm& g, cgt::Side side) {
  expect_short(g, "an incentive");
  std::vector<CanonicalForm> gains;
  for (const CanonicalForm& option : options_of(g, side)) gains.push_back(side == cgt::kLeft ? option - g : g - option);
  return gains;
}

CanonicalForm applied(Form (*function)(Calculator&, Form, Form), const CanonicalForm& g, const CanonicalForm& other) {
  const Form h = Forms::beside(g, other);
  return Forms::derived(g, [&](Calculator& theory, Form form) { return function(theory, form, h); });
}

CanonicalForm stop_of(const CanonicalForm& g, cgt::Side side) {
  expect_short(g, "a stop");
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
  return make([&](Calculator& theory) { return theory.values.copy(solver.calculator().values, form); });
}

Form Forms::beside(const CanonicalForm& g, const CanonicalForm& h) {
  if (g.forms_ == h.forms_) return h.form_;
  const std::scoped_lock lock(g.forms_->mutex, h.forms_->mutex);
  return g.forms_->calculator.values.copy(h.forms_->calculator.values, h.form_);
}

CanonicalForm::CanonicalForm(std::int64_t integer)
    : CanonicalForm(Forms::make([&](Calculator& theory) { return theory.arithmetic.number(integer); })) {}

CanonicalForm CanonicalForm::parse(const std::string& text) {
  return Forms::make([&](Calculator& theory) { return cgt::read_value(theory, text); });
}

std::string CanonicalForm::text() const { return Forms::with(*this, cgt::text_of); }

char CanonicalForm::outcome_class() const { return outcome_name().size() == 1 ? outcome_name()[0] : 'D'; }

std::string CanonicalForm::outcome_name() const {
  return Forms::with(*this, [](Calculator& theory, Form g) { return name_of(theory.values.outcome(g)); });
}

bool CanonicalForm::is_loopy() const { return !cgt::is_short(form_); }

CanonicalForm CanonicalForm::onside() const {
  return Forms::derived(*this, [](Calculator& theory, Form g) { return theory.values.side(g, cgt::kLeft); });
}

CanonicalForm CanonicalForm::offside() const { return -(-*this).onside(); }
CanonicalForm CanonicalForm::reduced() const { return Forms::derived(*this, cgt::reduced); }
CanonicalForm CanonicalForm::cool(const CanonicalForm& t) const { return applied(cgt::cool, *this, t); }
CanonicalForm CanonicalForm::heat(const CanonicalForm& t) const { return applied(cgt::heat, *this, t); }
CanonicalForm CanonicalForm::norton(const CanonicalForm& unit) const { return applied(cgt::norton, *this, unit); }
CanonicalForm CanonicalForm::ordinal_sum(const CanonicalForm& branch) const {
  return applied(cgt::ordinal_sum, *this, branch);
}

CanonicalForm CanonicalForm::overheat(const CanonicalForm& s, const CanonicalForm& t) const {
  const Form unit = Forms::beside(*this, s);
  const Form gain = Forms::beside(*this, t);
  return Forms::derived(*this, [&](Calculator& theory, Form g) { return cgt::overheat(theory, g, unit, gain); });
}

std::optional<std::string> CanonicalForm::uptimal() const {
  if (is_loopy()) return std::nullopt;
  const auto expansion = Forms::with(*this, [](Calculator& theory, Form g) { return theory.uptimals.expansion(g); });
  return expansion ? std::optional(cgt::uptimal_text(*expansion)) : std::nullopt;
}

std::vector<CanonicalForm> CanonicalForm::left_incentives() const { return incentives_of(*this, cgt::kLeft); }
std::vector<CanonicalForm> CanonicalForm::right_incentives() const { return incentives_of(*this, cgt::kRight); }
std::vector<CanonicalForm> CanonicalForm::left_options() const { return options_of(*this, cgt::kLeft); }
std::vector<CanonicalForm> CanonicalForm::right_options() const { return options_of(*this, cgt::kRight); }
std::uint64_t CanonicalForm::birthday() const {
  expect_short(*this, "a birthday");
  return forms_->calculator.store[form_].birthday;
}

CanonicalForm CanonicalForm::left_stop() const { return stop_of(*this, cgt::kLeft); }
CanonicalForm CanonicalForm::right_stop() const { return stop_of(*this, cgt::kRight); }

CanonicalForm CanonicalForm::temperature() const {
  expect_short(*this, "a temperature");
  return Forms::derived(
      *this, [](Calculator& theory, Form g) { return theory.arithmetic.number(theory.thermography.temperature(g)); });
}

CanonicalForm CanonicalForm::mean() const {
  expect_short(*this, "a mean");
  return Forms::derived(
      *this, [](Calculator& theory, Form g) { return theory.arithmetic.number(theory.thermography.mean(g)); });
}

std::optional<CanonicalForm> CanonicalForm::atomic_weight() const {
  if (is_loopy()) return std::nullopt;
  const std::optional<Form> weight =
      Forms::with(*this, [](Calculator& theory, Form g) { return cgt::atomic_weight(theory.arithmetic, g); });
  return weight ? std::optional(CanonicalForm(forms_, *weight)) : std::nullopt;
}

std::string CanonicalForm::thermograph_svg() const {
  expect_short(*this, "a thermograph");
  return Forms::with(*this, [](Calculator& theory, Form g) {
    return svg_of(theory.thermography.thermograph(g), cgt::brief_text_of(theory, g));
  });
}

CanonicalForm CanonicalForm::operator*(std::int64_t times) const {
  return Forms::derived(*this, [&](Calculator& theory, Form g) { return theory.values.multiple(g, times); });
}

CanonicalForm CanonicalForm::plus(const CanonicalForm& other) const {
  const Form h = Forms::beside(*this, other);
  return Forms::derived(*this, [&](Calculator& theory, Form g) { return theory.values.sum(g, h); });
}

std::partial_ordering CanonicalForm::operator<=>(const CanonicalForm& other) const {
  const Form h = Forms::beside(*this, other);
  return Forms::with(*this, [&](Calculator& theory, Form g) {
    if (cgt::holds(theory.values, g, cgt::Comparison::Equal, h)) return std::partial_ordering::equivalent;
    return theory.values.at_most(g, h)   ? std::partial_ordering::less
           : theory.values.at_most(h, g) ? std::partial_ordering::greater
                                         : std::partial_ordering::unordered;
  });
}

}  // namespace zermelo
