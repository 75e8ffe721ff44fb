#include "laws/pattern.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "codegen/export/law_source.hpp"
#include "ir/lowering/lower.hpp"
#include "laws/proof/proving.hpp"
#include "laws/refutation/repetition.hpp"
#include "laws/structure/mirroring.hpp"
#include "laws/synthesis/sample.hpp"

namespace zermelo::guess {
namespace {

constexpr std::size_t kMostShown = 3;
constexpr int kMostSearchesOfAStage = 3;
constexpr double kMostWorkOfAPattern = 30;
constexpr double kWorkInASecond = 6e6;
constexpr std::uint64_t kWorkForASweep = 1 << 27;
constexpr std::uint64_t kWorkForCases = 1 << 23;
constexpr std::uint64_t kWorkToClimb = 1 << 26;
constexpr std::size_t kMostPointsOfASweep = 100'000;
constexpr std::size_t kMostCases = 2500;
constexpr std::size_t kFewestCases = 300;
constexpr std::size_t kMostPointsAdded = 4000;
constexpr std::size_t kFewestSizes = 16;
constexpr double kBitsToAnswer = 40;
constexpr std::uint64_t kTestsToAnswer = 400;

bool are_all_numbers(const SweepRunner& runner) {
  return std::ranges::all_of(runner.variables(), [&](const lang::SweptName& each) {
    return each.binding.is(lang::Binding::Kind::Turn) || runner.program().global(each.binding).type.is_number();
  });
}

/// Whether the rules only add, subtract and compare, so that a small size is not special for its factors.
bool is_additive(const ir::Program& rules) {
  bool is_so = true;
  const auto note = [&](const ir::Expr& expr) {
    using enum ir::Op;
    for (const ir::Op op : {Multiply, Divide, Modulo, Power, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor})
      is_so = is_so && (!expr.is(op) || (op == Multiply && (expr[0].is_number() || expr[1].is_number())));
    for (const ir::Op op : {Gcd, Lcm, Isqrt, IsPrime, Popcount, BitLength, Divisors, PrimeFactors, Digits})
      is_so = is_so && !expr.is(op);
  };
  for (const ir::Function* rule : ir::rules_of(rules)) ir::walk_expressions(rule->body, note);
  for (const ir::Function& helper : rules.helpers) ir::walk_expressions(helper.body, note);
  return is_so;
}

}  // namespace

std::string TriedLaw::reach() const {
  return fmt::format("The largest that was solved has size {}{}.", with_commas(largest),
                     is_by_mirroring ? "; the larger ones rest on a mirror strategy that was tested by play" : "");
}

std::string TriedLaw::claim(Query query, const std::string& gap) const {
  std::string text;
  for (const std::string& step : steps) text.append(step).append(";").append(gap);
  return text + claim_text(query, brief);
}

PatternSearch::PatternSearch(SweepRunner& runner, Query query, const PatternOptions& options)
    : report{{runner.names(), query}}, runner_(runner), options_(options), query_(query), trials_(runner, query) {
  trials_.deadline = options.deadline;
  if (can_have_laws(query, runner.model().traits())) return;
  throw bad_input(is_held_in_value(query) ? "no law is sought in a game with 'endless'"
                                          : std::string("no law is sought for ") + name_of(query))
      .hint("'table' shows the values, and 'check' tests a claim");
}

bool PatternSearch::is_open() const {
  return report.laws.empty() && !(has_started_ && points_.empty()) && !(options_.is_for_answers && report.untested_way);
}

double PatternSearch::work() const {
  return work_of_fitting_ + static_cast<double>(trials_.work_done()) / kWorkInASecond;
}

void PatternSearch::add_to_sweep(Point whole, std::int64_t value) {
  report.table.add(std::span(whole).first(report.table.names.size()), value);
  points_.push_back(whole);
  solved_.emplace(std::move(whole), value);
}

void PatternSearch::solve_sweep() {
  const Budget::Activity activity(runner_.budget(), "solving small cases");
  if (runner_.cases() != nullptr) {
    if (const std::string reason = kind_of(query_).why_absent(runner_.model().traits()); !reason.empty())
      throw bad_input(reason);
    // Large numbers in a list are seldom equal, so they tell little of what determines the value.
    const std::uint64_t largest = runner_.cases()->has_lengths() ? 48 : 1024;
    const auto add = [&](Point whole, std::int64_t value) { add_to_sweep(std::move(whole), value); };
    collector_.emplace(trials_).collect(kWorkForCases, kMostCases, largest, add);
    if (points_.size() < kFewestCases) collector_->collect(4 * kWorkForCases, kFewestCases, largest, add);
    return;
  }
  if (!options_.is_lenient) {
    return runner_.for_each_point([&](const Point&) {
      add_to_sweep(runner_.seen_whole(), runner_.ask(query_));
      return true;
    });
  }
  runner_.for_each_point([&](const Point&) {
    runner_.oracle().solver.check_askable(query_);
    return false;
  });
  const FirstPoints first = runner_.first_points(runner_.sweep(), kMostPointsOfASweep, kWorkForASweep / 8);
  if (first.fault) throw Error(*first.fault);
  std::size_t unsolved = 0;
  for (const Point& point : first.points) {
    // One number only grows harder.
    const bool has_work =
        trials_.work_done() < kWorkForASweep && (point.size() > 1 || !point[0].is_scalar() || unsolved < 2);
    const std::optional<Point> whole = has_work ? trials_.settled_at_any_size(point) : std::nullopt;
    const std::optional<std::int64_t> value = whole ? trials_.value_at(*whole, kWorkForASweep / 8) : std::nullopt;
    if (whole && value) add_to_sweep(*whole, *value);
    if (!has_work || (whole && !value)) ++unsolved;
  }
  std::vector<std::string> cuts;
  if (!first.are_all)
    cuts.push_back(fmt::format("the sweep is cut to its first {}", counted(first.points.size(), "point")));
  if (unsolved > 0) cuts.push_back(fmt::format("{} of the sweep could not be solved", counted(unsolved, "point")));
  report.left_out = join(cuts, ", and ");
}

/// Where a board of one size can be solved only a few times, the larger ones may be settled by a strategy. It must
/// agree with the solver, and settle every one of them.
void PatternSearch::extend_by_mirroring() {
  if (query_ != Query::Outcome || report.table.names.size() > 1 || !points_[0][0].is_scalar() ||
      points_.size() >= kFewestSizes)
    return;
  const Budget::Activity activity(runner_.budget(), "trying a strategy");
  for (const auto& [point, value] : solved_) {
    if (outcome_by_mirroring(runner_, point).value_or(static_cast<Outcome>(value)) != static_cast<Outcome>(value))
      return;
  }
  Solved larger;
  for (std::int64_t size = solved_.rbegin()->first[0].number() + 1; solved_.size() + larger.size() < kFewestSizes;
       ++size) {
    const std::optional<Point> point = trials_.settled({size});
    const std::optional<Outcome> outcome = point ? outcome_by_mirroring(runner_, *point) : std::nullopt;
    if (!point || !outcome) return;
    larger.emplace(*point, static_cast<std::int64_t>(*outcome));
  }
  largest_solved_ = size_of(solved_.rbegin()->first);
  for (const auto& [point, value] : larger) add_to_sweep(point, value);
}

void PatternSearch::prepare() {
  solve_sweep();
  if (points_.empty()) return;
  extend_by_mirroring();
  conditions_ = conditions_of(runner_, points_);
  if (offer_proved_period()) return;
  rules_ = lower::lower(runner_.program(), runner_.model().plan().known, false);
  attack_ = std::make_unique<Attack>(trials_, solved_, laws::constants_in(rules_), collector_ ? &*collector_ : nullptr);
  known_ = report.table;
  fitter_ = std::make_unique<Fitter>(trials_, rules_, report.table);
}

std::vector<laws::Fit> PatternSearch::fit(Stage stage) {
  laws::Findings findings = fitter_->fit(known_, stage, examined_);
  work_of_fitting_ += findings.work;
  if (known_.size() == report.table.size()) {
    if (findings.near_miss) report.near_miss = findings.near_miss;
    std::vector<std::string> determinants;
    for (const laws::Spelling& each : findings.determinants) determinants.push_back(each.text);
    if (!determinants.empty() && stage == Stage::Glance)
      fitter_->lessons.push_back("the value follows from " + join(determinants, " and "));
  }
  report.lessons = fitter_->lessons;
  return std::move(findings.laws);
}

bool PatternSearch::search(Stage stage) {
  if (!std::exchange(has_started_, true)) prepare();
  if (!is_open()) return false;
  const int searches = ++searches_[static_cast<std::size_t>(stage)];
  if (stage == Stage::Thorough && searches == 1) {
    Domain domain(runner_, conditions_);
    attack_->seek_rare_values(domain);
    learn_from({});
  }
  std::vector<Point> counterexamples;
  const std::vector<laws::Fit> fits = fit(stage);
  for (const laws::Fit& each : fits) {
    if (report.laws.size() == (options_.is_for_answers ? 1 : kMostShown) ||
        (options_.is_for_answers && report.untested_way))
      break;
    const std::optional<Refutation> refutation = examine(each, fits);
    if (refutation && !report.refuted) report.refuted = {each.formula.text, *refutation};
    if (refutation) std::ranges::move(family_of(refutation->point, each), std::back_inserter(counterexamples));
  }
  report.is_cut_off = !counterexamples.empty() && is_open();
  if (report.is_cut_off) learn_from(counterexamples);
  return report.is_cut_off && searches < kMostSearchesOfAStage;
}

/// Null unless the formula, read back from its text, gives every value of the sweep.
std::unique_ptr<Law> PatternSearch::read_back(const std::string& formula) {
  std::unique_ptr<Law> law;
  unless_refused([&] { law = std::make_unique<Law>(runner_, query_, formula); });
  const bool holds =
      law && std::ranges::all_of(solved_, [&](const auto& entry) { return law->at(entry.first) == entry.second; });
  return holds ? std::move(law) : nullptr;
}

void PatternSearch::offer(const Law& law, TriedLaw tried) {
  if (!options_.is_for_answers)
    unless_refused(
        [&] { tried.cpp = standalone::law_source(runner_.program(), runner_.sweep().names, law.formula()); });
  for (const Solved* solved : {&std::as_const(solved_), attack_ ? &attack_->beyond() : &solved_}) {
    for (const auto& [point, value] : *solved) tried.largest = std::max(tried.largest, size_of(point));
  }
  tried.is_by_mirroring = largest_solved_.has_value();
  tried.largest = largest_solved_.value_or(tried.largest);
  report.laws.push_back(std::move(tried));
}

bool PatternSearch::offer_proved_period() {
  runner_.go_to(points_[0]);
  const auto period =
      runner_.variables().size() == 1 || !options_.is_for_answers ? proved_period(runner_, report.table) : std::nullopt;
  const std::unique_ptr<Law> law = period ? read_back(period->first) : nullptr;
  if (law && period) offer(*law, {period->first, {{report.table.names[0] + " >= 0"}}, period->second});
  return law != nullptr;
}

bool PatternSearch::has_evidence(const laws::Fit& fit, const Law& law, const Assault& assault) const {
  const std::uint64_t tests = assault.values.size() + assault.one_move_tests;
  if (!options_.is_for_answers && fit.confirmed + tests >= static_cast<std::uint64_t>(fit.cost)) return true;
  if (tests >= kTestsToAnswer) return true;
  // Drawn cases are of every shape, so those that were held back from the fitting are tests like any other.
  const double bits_of_a_test = laws::information_in(report.table.values) / static_cast<double>(report.table.size());
  if (collector_ &&
      bits_of_a_test * static_cast<double>(tests + fit.confirmed) >= std::max<double>(kBitsToAnswer, 1.5 * fit.cost))
    return true;
  if (laws::information_in(assault.values) >= kBitsToAnswer && tests >= static_cast<std::uint64_t>(fit.cost))
    return true;
  // A game of one size, which can be solved only a short way, has no more tests to give. A short law is taken if it has
  // held for three times as far as any number in it.
  constexpr int kCostOfAShortLaw = 32;
  const std::vector<std::int64_t> constants = law.constants();
  const std::size_t sizes = solved_.size() + assault.values.size();
  return report.table.names.size() == 1 && points_[0][0].is_scalar() && sizes >= kFewestSizes &&
         fit.cost <= kCostOfAShortLaw && is_additive(rules_) &&
         std::ranges::all_of(constants, [&](std::int64_t each) { return zr::magnitude(each) <= sizes / 3; });
}

/// Drops the conditions that the law seems to hold without. If it then fails, those that rule that point out come back.
void PatternSearch::widen(Law& law, Domain& domain) {
  constexpr int kMostTries = 3;
  Domain narrow(runner_, conditions_);
  attack_->widen(law, domain);
  for (int tries = 0; domain.conditions() != conditions_; ++tries) {
    const std::optional<Refutation> refutation = attack_->on(law, domain).refutation;
    if (!refutation) return;
    const std::vector<std::string> broken = narrow.broken_at(refutation->point);
    const Conditions kept = domain.conditions();
    for (const Condition& condition : kept) domain.drop(condition.text);
    for (const Condition& condition : conditions_) {
      const bool comes_back = tries == kMostTries || broken.empty() || std::ranges::count(broken, condition.text) > 0;
      if (comes_back || std::ranges::count(kept, condition) > 0) domain.add(runner_, condition);
    }
  }
}

/// The last tests of a conjecture. They may take `claimed`, its domain, back to that of the sweep.
Scrutiny PatternSearch::scrutinise(Law& law, Domain& wide, std::uint64_t reach, Conditions& claimed) {
  const std::uint64_t work = kWorkToClimb / (!options_.is_for_answers ? 8 : collector_ ? 4 : 1);
  Domain narrow(runner_, conditions_);
  if (options_.keeps_to_its_cases) claimed = conditions_;
  Scrutiny widely;
  if (claimed != conditions_) {
    widely = attack_->in_depth(law, wide, reach, collector_ ? work / 4 : work);
    // It may be only the wider domain that is at fault.
    if (widely.refutation ? !narrow.holds_at(widely.refutation->point) || collector_ : widely.untested_way.has_value())
      claimed = conditions_;
  }
  if (claimed != conditions_ && !collector_) return widely;
  Scrutiny scrutiny = attack_->in_depth(law, narrow, reach, work);
  // A constraint that the input met by chance may close a way of the rules. It is then tested where it is open.
  if (scrutiny.untested_way && collector_ && claimed == conditions_ && options_.keeps_to_its_cases) {
    if (wide.conditions() == conditions_) widen(law, wide);
    if (wide.conditions() == conditions_) return scrutiny;
    widely = attack_->in_depth(law, wide, reach, work / 4);
    return widely.refutation || widely.untested_way ? scrutiny : widely;
  }
  if (claimed == conditions_) return scrutiny;
  scrutiny.untested_way.reset();
  scrutiny.limits.insert(scrutiny.limits.end(), widely.limits.begin(), widely.limits.end());
  return scrutiny;
}

/// Offers the law if it stands, on the widest domain on which it does.
std::optional<Refutation> PatternSearch::examine(const laws::Fit& fit, const std::vector<laws::Fit>& rivals) {
  examined_.insert(fit.formula.text);
  const std::unique_ptr<Law> law = read_back(fit.formula.text);
  if (!law) return std::nullopt;
  Domain narrow(runner_, conditions_);
  const Assault assault = attack_->on(*law, narrow);
  if (assault.refutation) return assault.refutation;
  if (!assault.works_when_large && options_.is_for_answers) return std::nullopt;
  for (const laws::Fit& rival : std::span(rivals).first(std::min(rivals.size(), kMostShown))) {
    const std::unique_ptr<Law> other = examined_.contains(rival.formula.text) ? nullptr : read_back(rival.formula.text);
    if (std::optional<Refutation> refutation = other ? attack_->between(*law, *other, narrow) : std::nullopt)
      return refutation;
  }
  TriedLaw tried{law->text(), conditions_, "", fit.confirmed, assault.values.size(), assault.one_move_tests};
  const laws::Spelling named =
      laws::with_names(fit.formula, [&](const std::string& name) { return is_taken(runner_.program(), name); });
  for (const laws::Step& step : named.steps) tried.steps.push_back(step.name + " = " + step.text);
  tried.brief = named.brief;
  Domain wide(runner_, conditions_);
  const bool is_first = report.laws.empty();
  if (is_first) {
    // A proof needs a domain that play does not leave.
    if (!options_.keeps_to_its_cases || are_all_numbers(runner_)) widen(*law, wide);
    Proof proof = prove_briefly(runner_, *law, wide);
    tried.domain = proof.status == Proof::Status::Refuted ? conditions_ : wide.conditions();
    if (tried.domain != wide.conditions()) proof = prove_briefly(runner_, *law, narrow);
    if (proof.counterexample) return Refutation{*proof.counterexample};
    if (proof.breaks_at) return Refutation{*proof.breaks_at, true};
    tried.proof = proof.method;
    tried.is_repeatable = proof.is_repeatable;
  }
  const Repetition repetition = tried.proof.empty() && options_.is_for_answers
                                    ? test_repetition(runner_, *attack_, solved_, *law, narrow)
                                    : Repetition();
  if (repetition.refutation) return repetition.refutation;
  if (tried.proof.empty() && !(repetition.is_seen && has_evidence(fit, *law, assault))) {
    report.untested = report.untested.value_or(law->text());
    return std::nullopt;
  }
  if (tried.proof.empty() && is_first) {
    const Scrutiny scrutiny = scrutinise(*law, wide, assault.reach, tried.domain);
    if (scrutiny.refutation) return scrutiny.refutation;
    report.untested_way = scrutiny.untested_way;
    if (options_.is_for_answers && scrutiny.untested_way) return std::nullopt;
    if (options_.is_for_answers)
      tried.domain.insert(tried.domain.end(), scrutiny.limits.begin(), scrutiny.limits.end());
  }
  offer(*law, std::move(tried));
  return std::nullopt;
}

/// One counterexample among thousands of points would be patched over. A few dozen show what they have in common.
std::vector<Point> PatternSearch::family_of(const Point& counterexample, const laws::Fit& fit) {
  if (!collector_) return {counterexample};
  Law law(runner_, query_, fit.formula.text);
  Domain domain(runner_, conditions_);
  return attack_->others_like(counterexample, law, domain);
}

/// Adds to the sweep's table a sample of the other points of its domain, and those that refuted a law.
void PatternSearch::learn_from(const std::vector<Point>& counterexamples) {
  for (const Point& point : counterexamples) {
    if (const std::optional<std::int64_t> value = trials_.value_at(point, kWorkForASweep / 32))
      refuting_.emplace(point, *value);
  }
  known_ = report.table;
  const auto add = [&](const Point& point, std::int64_t value) {
    known_.add(std::span(point).first(known_.names.size()), value);
  };
  Domain domain(runner_, conditions_);
  const Solved& beyond = attack_->beyond();
  for (std::size_t i = 0; const auto& [point, value] : beyond) {
    if (i++ % (1 + beyond.size() / kMostPointsAdded) == 0 && !refuting_.contains(point) && domain.holds_at(point))
      add(point, value);
  }
  for (const auto& [point, value] : refuting_) add(point, value);
}

PatternReport find_pattern(SweepRunner& runner, Query query, const PatternOptions& options) {
  PatternSearch search(runner, query, options);
  search.report.table.stopped = until_limit([&] {
    for (int stage = 0; stage < kStages && search.is_open();) {
      if (search.work() >= kMostWorkOfAPattern) {
        search.report.is_cut_off = true;
        return;
      }
      if (!search.search(static_cast<Stage>(stage))) ++stage;
    }
  });
  return std::move(search.report);
}

}  // namespace zermelo::guess
