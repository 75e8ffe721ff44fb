#include "laws/pattern.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "codegen/export/law_source.hpp"
#include "ir/lowering/lower.hpp"
#include "laws/conditions.hpp"
#include "laws/proof/proving.hpp"
#include "laws/synthesis/candidates.hpp"
#include "laws/synthesis/sample.hpp"

namespace zermelo::guess {
namespace {

constexpr std::size_t kMostShown = 3;
constexpr int kMostSearches = 4;
constexpr double kWorkOfAnAttack = 0.5;
constexpr std::uint64_t kWorkForASweep = 1 << 27;
constexpr std::uint64_t kWorkToClimb = 1 << 26;
constexpr std::size_t kMostPointsOfASweep = 100'000;
constexpr std::size_t kMostPointsAdded = 6000;
constexpr double kBitsToAnswer = 40;
constexpr std::uint64_t kTestsToAnswer = 400;

class PatternSearch {
 public:
  PatternSearch(SweepRunner& runner, const PatternOptions& options, PatternReport& report)
      : runner_(runner), options_(options), report_(report), query_(report.table.query), trials_(runner, query_) {}

  void solve_sweep() {
    const auto add = [&](Point whole, std::int64_t value) {
      report_.table.add(std::span(whole).first(report_.table.names.size()), value);
      points_.push_back(whole);
      solved_.emplace(std::move(whole), value);
      return true;
    };
    if (!options_.is_lenient)
      return runner_.for_each_point([&](const Point&) { return add(runner_.seen_whole(), runner_.ask(query_)); });
    runner_.for_each_point([&](const Point&) { return runner_.oracle().solver.check_askable(query_), false; });
    const Budget::Activity activity(runner_.budget(), "solving small cases");
    const FirstPoints first = runner_.first_points(runner_.sweep(), kMostPointsOfASweep, kWorkForASweep / 8);
    if (first.fault) throw Error(*first.fault);
    std::size_t unsolved = 0;
    for (const Point& point : first.points) {
      const bool has_work = trials_.work_done() < kWorkForASweep;
      const std::optional<Point> whole = has_work ? trials_.settled(point) : std::nullopt;
      const std::optional<std::int64_t> value = whole ? trials_.value_at(*whole, kWorkForASweep / 8) : std::nullopt;
      if (whole && value) add(*whole, *value);
      if (!has_work || (whole && !value)) ++unsolved;
    }
    std::vector<std::string> cuts;
    if (!first.are_all)
      cuts.push_back(fmt::format("the sweep is cut to its first {}", counted(first.points.size(), "point")));
    if (unsolved > 0) cuts.push_back(fmt::format("{} of the sweep could not be solved", counted(unsolved, "point")));
    report_.left_out = join(cuts, ", and ");
  }

  void search() {
    if (points_.empty()) return;
    conditions_ = conditions_of(runner_, points_);
    if (offer_proved_period()) return;
    const ir::Program rules = lower::lower(runner_.program(), runner_.model().plan().known, false);
    Attack attack(trials_, solved_, laws::constants_in(rules));
    ValueTable known = report_.table;
    for (int round = 0; report_.laws.empty(); ++round) {
      const double work_left = options_.most_work - report_.work;
      report_.is_cut_off = round == kMostSearches || work_left <= 0;
      if (report_.is_cut_off) return;
      const int effort = work_left > 4 ? 3 : work_left > 1.5 ? 2 : 1;
      laws::Findings findings = fit_parts(runner_, known, effort);
      report_.work += findings.work;
      if (findings.laws.empty()) {
        findings =
            fit_whole(runner_, rules, known, report_.table.size(), findings.work > 2 ? std::min(effort, 2) : effort);
        report_.work += findings.work;
      }
      if (round == 0) report_.near_miss = findings.near_miss;
      std::vector<Point> counterexamples;
      for (const laws::Fit& fit : findings.laws) {
        if (report_.untested_way && options_.is_for_answers) return;
        if (report_.laws.size() < (options_.is_for_answers ? 1 : kMostShown)) examine(fit, attack, counterexamples);
      }
      if (counterexamples.empty()) return;
      report_.work += kWorkOfAnAttack;
      known = with_more(attack.beyond(), counterexamples);
    }
  }

 private:
  /// Null unless the formula, read back from its text, gives every value of the sweep.
  std::unique_ptr<Law> read_back(const std::string& formula) {
    std::unique_ptr<Law> law;
    unless_refused([&] { law = std::make_unique<Law>(runner_, query_, formula); });
    const bool holds =
        law && std::ranges::all_of(solved_, [&](const auto& entry) { return law->at(entry.first) == entry.second; });
    return holds ? std::move(law) : nullptr;
  }

  void offer(const Law& law, TriedLaw tried) {
    if (!options_.is_for_answers)
      unless_refused(
          [&] { tried.cpp = standalone::law_source(runner_.program(), runner_.sweep().names, law.formula()); });
    report_.laws.push_back(std::move(tried));
  }

  bool offer_proved_period() {
    runner_.go_to(points_[0]);
    const auto period = runner_.variables().size() == 1 || !options_.is_for_answers
                            ? proved_period(runner_, report_.table)
                            : std::nullopt;
    const std::unique_ptr<Law> law = period ? read_back(period->first) : nullptr;
    if (law && period) offer(*law, {period->first, {report_.table.names[0] + " >= 0"}, period->second});
    return law != nullptr;
  }

  bool has_evidence(const laws::Fit& fit, const Assault& assault) const {
    const std::uint64_t tests = assault.values.size() + assault.one_move_tests;
    if (!options_.is_for_answers) return fit.confirmed + tests >= static_cast<std::uint64_t>(fit.formula.cost);
    return tests >= kTestsToAnswer || (laws::information_in(assault.values) >= kBitsToAnswer &&
                                       tests >= static_cast<std::uint64_t>(fit.formula.cost));
  }

  void examine(const laws::Fit& fit, Attack& attack, std::vector<Point>& counterexamples) {
    const std::unique_ptr<Law> law = read_back(fit.formula.text);
    if (!law) return;
    const auto refute = [&](const Refutation& refutation) {
      if (!report_.refuted) report_.refuted = {law->text(), refutation};
      counterexamples.push_back(refutation.point);
    };
    Domain domain(runner_, conditions_);
    const Assault assault = attack.on(*law, domain);
    if (assault.refutation) return refute(*assault.refutation);
    if (!assault.works_when_large && options_.is_for_answers) return;
    TriedLaw tried{law->text(), conditions_, "", fit.confirmed, assault.values.size(), assault.one_move_tests};
    if (report_.laws.empty()) {
      Proof proof = prove_widest(*law, attack, tried);
      if (proof.counterexample) return refute({*proof.counterexample});
      if (proof.breaks_at) return refute({*proof.breaks_at, true});
      if (proof.status == Proof::Status::Proved) tried.proof = "by induction over the moves";
      tried.is_repeatable = proof.is_repeatable;
    }
    if (tried.proof.empty() && !has_evidence(fit, assault)) {
      report_.untested = report_.untested.value_or(law->text());
      return;
    }
    if (tried.proof.empty() && report_.laws.empty()) {
      const Scrutiny scrutiny = scrutinise_widest(*law, attack, assault.reach, tried);
      if (scrutiny.refutation) return refute(*scrutiny.refutation);
      report_.untested_way = scrutiny.untested_way;
      if (options_.is_for_answers && scrutiny.untested_way) return;
      if (options_.is_for_answers)
        tried.domain.insert(tried.domain.end(), scrutiny.limits.begin(), scrutiny.limits.end());
    }
    offer(*law, std::move(tried));
  }

  /// Goes back to the sweep's own domain, if it is only the wider one in `tried` that may be at fault.
  Scrutiny scrutinise_widest(Law& law, Attack& attack, std::uint64_t reach, TriedLaw& tried) {
    const std::uint64_t work = options_.is_for_answers ? kWorkToClimb : kWorkToClimb / 8;
    Domain wide(runner_, tried.domain);
    Domain narrow(runner_, conditions_);
    Scrutiny scrutiny = attack.in_depth(law, wide, reach, work);
    const bool is_outside =
        scrutiny.refutation ? !narrow.holds_at(scrutiny.refutation->point) : scrutiny.untested_way.has_value();
    if (!is_outside || tried.domain == conditions_) return scrutiny;
    tried.domain = conditions_;
    return attack.in_depth(law, narrow, reach, work);
  }

  /// Leaves in `tried` the widest domain on which the law stands.
  Proof prove_widest(Law& law, Attack& attack, TriedLaw& tried) {
    Domain wide(runner_, conditions_);
    attack.widen(law, wide);
    if (wide.conditions() != conditions_ && !attack.on(law, wide).refutation) {
      Proof proof = prove_briefly(runner_, law, wide);
      if (proof.status != Proof::Status::Refuted) {
        tried.domain = wide.conditions();
        return proof;
      }
    }
    Domain narrow(runner_, conditions_);
    return prove_briefly(runner_, law, narrow);
  }

  /// The sweep's table, with a sample of the other points of its domain, and those that refuted a law.
  ValueTable with_more(const Solved& beyond, const std::vector<Point>& counterexamples) {
    for (const Point& point : counterexamples) {
      if (const std::optional<std::int64_t> value = trials_.value_at(point, kWorkForASweep / 32))
        refuting_.emplace(point, *value);
    }
    Solved more = refuting_;
    Domain domain(runner_, conditions_);
    for (std::size_t i = 0; const auto& entry : beyond) {
      if (i++ % (1 + beyond.size() / kMostPointsAdded) == 0 && domain.holds_at(entry.first)) more.insert(entry);
    }
    ValueTable table = report_.table;
    for (const auto& [point, value] : more) table.add(std::span(point).first(table.names.size()), value);
    return table;
  }

  SweepRunner& runner_;
  const PatternOptions& options_;
  PatternReport& report_;
  Query query_;
  Trials trials_;
  std::vector<Point> points_;  // whole, in the sweep's order
  Solved solved_;
  Solved refuting_;
  std::vector<std::string> conditions_;
};

}  // namespace

PatternReport find_pattern(SweepRunner& runner, Query query, const PatternOptions& options) {
  if (!can_have_laws(query, runner.model().traits())) {
    throw bad_input(is_held_in_value(query) ? "no law is sought in a game with 'endless'"
                                            : std::string("no law is sought for ") + name_of(query))
        .hint("'table' shows the values, and 'check' tests a claim");
  }
  PatternReport report{{runner.names(), query}};
  PatternSearch search(runner, options, report);
  report.table.stopped = until_limit([&] {
    search.solve_sweep();
    search.search();
  });
  return report;
}

}  // namespace zermelo::guess
