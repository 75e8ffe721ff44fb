#include "laws/fitter.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "laws/conditions.hpp"
#include "laws/law.hpp"
#include "laws/refutation/mutation.hpp"
#include "laws/structure/folding.hpp"
#include "laws/synthesis/splitting.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForASmallerPoint = 1 << 16;
constexpr std::size_t kMostHelperCalls = 6;
constexpr std::uint64_t kLargestArgumentOfAHelper = 4000;

/// The helpers that give a number, for no argument or for a swept number.
std::vector<laws::HelperCall> helper_calls(SweepRunner& runner) {
  const std::vector<lang::SweptName>& names = runner.sweep().names;
  const auto is_swept = [&](lang::Binding::Kind kind, const std::set<int>& indices) {
    return std::ranges::all_of(indices, [&](int index) {
      return std::ranges::count(names, lang::Binding{kind, index}, &lang::SweptName::binding) > 0;
    });
  };
  std::set<std::string> texts;
  for (const lang::HelperVersion& version : runner.program().versions) {
    const lang::Function& helper = version.function;
    // One that recurs may be a solver in disguise.
    if (!version.is_checked || !helper.result.is_number() || helper.recursive || helper.is_nested || helper.arity > 1 ||
        helper.effects.query.is_known() || helper.effects.input_output.is_known() || helper.effects.reads_turn ||
        !is_swept(lang::Binding::Kind::Field, helper.effects.fields) ||
        !is_swept(lang::Binding::Kind::Param, helper.effects.params))
      continue;
    if (helper.arity == 0) texts.insert("int(" + helper.name + "())");
    for (std::size_t i = 0; helper.arity == 1 && i < names.size(); ++i)
      texts.insert("int(" + helper.name + "(" + names[i].name + "))");
  }
  std::vector<laws::HelperCall> numbers;
  for (const std::string& text : texts) {
    std::shared_ptr<Law> call;
    if (numbers.size() == kMostHelperCalls ||
        !unless_refused([&] { call = std::make_shared<Law>(runner, Query::Grundy, text); }))
      continue;
    const auto at = [call, &budget = runner.budget()](std::span<const Datum> point) {
      laws::Int value = laws::kUndefined;
      if (size_of(point) < kLargestArgumentOfAHelper)
        budget.attempt(allowance_for(1), [&] { value = call->at(point).value_or(value); });
      return value;
    };
    numbers.push_back({{text}, at});
  }
  return numbers;
}

}  // namespace

Fitter::Fitter(Trials& trials, const ir::Program& rules, const ValueTable& sweep)
    : trials_(trials),
      runner_(trials.runner()),
      sweep_(sweep),
      origin_(origin_of(runner_, rules)),
      structure_(structure_of(trials, sweep)),
      helper_calls_(helper_calls(runner_)) {
  lessons = structure_.lessons;
  std::optional<Reduction> parts = parts_of(runner_, sweep);
  has_parts_ = parts.has_value();
  add(std::move(parts));
  if (structure_.lengths) {
    reductions_.push_back({"", [this, &lengths = *structure_.lengths](const laws::SearchOptions& options) {
                             return fit_lengths(lengths, options);
                           }});
  }
}

void Fitter::add(std::optional<Reduction> reduction) {
  if (!reduction) return;
  lessons.push_back(reduction->lesson);
  reductions_.push_back(std::move(*reduction));
}

laws::Findings Fitter::fit_lengths(const ValueTable& lengths, laws::SearchOptions options) const {
  if (options.effort == laws::kMostEffort) return {};
  options.original_rows = SIZE_MAX;
  options.origin = &origin_;
  laws::Findings findings = laws::find_laws(lengths, options, runner_.budget());
  const char* pattern =
      structure_.if_odd == Outcome::Win ? "WIN if {0} % 2 == 1 else LOSE" : "LOSE if {0} % 2 == 1 else WIN";
  for (laws::Fit& each : findings.laws)
    each.formula = laws::spell({pattern, laws::Level::Conditional, {laws::Level::Product}},
                               {laws::as_step("turns", each.formula)});
  return findings;
}

laws::Findings Fitter::fit(const ValueTable& known, Stage stage, const std::set<std::string>& examined) {
  laws::Origin with_recurrences = origin_;
  with_recurrences.solve = [&](const laws::List& numbers) {
    return trials_.value_at({numbers.begin(), numbers.end()}, kWorkForASmallerPoint);
  };
  const laws::SearchOptions options{stage == Stage::ByCases ? &origin_ : &with_recurrences,
                                    stage == Stage::Glance ? 1
                                    : stage == Stage::Deep ? laws::kMostEffort
                                                           : 2,
                                    sweep_.size(),
                                    structure_.quotients,
                                    helper_calls_,
                                    [&](const std::string& name) { return is_taken(runner_.program(), name); },
                                    structure_.interchangeable};
  double work = 0;
  laws::Findings findings;
  const auto settles = [&](laws::Findings found) {
    findings = std::move(found);
    findings.work = work += findings.work;
    std::erase_if(findings.laws, [&](const laws::Fit& each) { return examined.contains(each.formula.text); });
    return !findings.laws.empty();
  };
  if (stage == Stage::ByCases) {
    if (!has_parts_) settles(laws::find_laws_by_cases(known, options, runner_.budget()));
    return findings;
  }
  if (stage == Stage::Thorough && !std::exchange(has_experimented_further_, true)) {
    const Budget::Activity activity(runner_.budget(), "experimenting on small cases");
    add(threshold_of(trials_, sweep_, origin_));
    add(stakes_of(trials_, sweep_));
    add(spare_moves_of(runner_, sweep_));
  }
  for (const Reduction& reduction : reductions_) {
    if (settles(reduction.fit(options))) return findings;
  }
  if (has_parts_ && stage == Stage::Deep) return {{}, {}, work};
  if (settles(laws::find_laws(known, options, runner_.budget())) || stage != Stage::Thorough) return findings;
  const auto solve = [&](const Point& point) { return trials_.value_at(point, kWorkForASmallerPoint); };
  if (const std::optional<Reduction> fold = fold_of(runner_, known, solve); fold && settles(fold->fit(options)))
    return findings;
  // A table of states tells a person least, so it comes last.
  if (const std::optional<Reduction> automaton = automaton_of(trials_, known)) settles(automaton->fit(options));
  return findings;
}

}  // namespace zermelo::guess
