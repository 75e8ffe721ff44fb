// The threshold is found by bisection, under each setting of the other names. It is sought as a formula of those; and
// failing that, as the next term of a sequence that one of them counts.
#include <fmt/format.h>

#include <set>

#include "ir/wide.hpp"
#include "laws/refutation/mutation.hpp"
#include "laws/structure/folding.hpp"
#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/operations.hpp"

namespace zermelo::guess {
namespace {

using laws::Int;

constexpr std::uint64_t kWorkForThresholds = 1 << 23;
constexpr std::uint64_t kWorkNearAThreshold = 1 << 16;
constexpr std::size_t kMostThresholds = 1500;
constexpr std::size_t kFewestThresholds = 24;
constexpr std::size_t kSettingsToGiveUp = 40;
constexpr Int kHighestThreshold = 1 << 10;

bool is_an_int(const ValueTable& table, std::size_t name) { return table.point(0)[name].kind() == Datum::Kind::Int; }

class Threshold {
 public:
  /// Between the values under `level` and the others.
  Threshold(const ValueTable& table, std::size_t name, Int level, const laws::Origin& origin)
      : level_(level), rising_(table.names[name]), origin_{origin.rules, {}}, thresholds_{{}, Query::Grundy} {
    for (std::size_t other = 0; other < table.names.size(); ++other) {
      const auto gap_at = [&](std::size_t row) {
        return ir::Wide{table.point(row)[other].number()} - table.point(row)[name].number();
      };
      bool follows = is_an_int(table, other) && ir::fits_64_bits(2 * gap_at(0));
      for (std::size_t row = 1; follows && row < table.size(); ++row) follows = gap_at(row) == gap_at(0);
      gaps_.push_back(follows ? std::optional(static_cast<Int>(gap_at(0))) : std::nullopt);
      if (follows) continue;
      thresholds_.names.push_back(table.names[other]);
      origin_.variables.push_back(origin.variables[other]);
    }
    for (std::size_t row = 0; row < table.size(); ++row) {
      Point setting;
      for (std::size_t other = 0; other < gaps_.size(); ++other) {
        if (!gaps_[other]) setting.push_back(table.point(row)[other]);
      }
      seen_[setting][table.point(row)[name].number()] = table.values[row] >= level;
      least_ = std::min(least_, table.point(row)[name].number());
    }
  }

  /// Whether the table crosses the level one way only.
  bool is_plausible() {
    std::set<bool> changes;
    for (const auto& [setting, values] : seen_) {
      for (auto next = values.begin(), last = next++; next != values.end(); last = next++) {
        if (last->second != next->second) changes.insert(next->second);
      }
    }
    rises = changes.contains(true);
    return changes.size() == 1 && !thresholds_.names.empty() && least_ >= 0;
  }

  /// From the smallest setting up, with each whose numbers are one less.
  bool solve(Trials& trials) {
    std::set<std::pair<std::uint64_t, Point>> waiting;
    for (const auto& [setting, values] : seen_) waiting.emplace(size_of(setting), setting);
    const std::uint64_t end = trials.work_done() + kWorkForThresholds;
    std::set<Point> tried;
    while (!waiting.empty() && trials.work_done() < end && thresholds_.size() < kMostThresholds) {
      const Point setting = waiting.extract(waiting.begin()).value().second;
      if (!tried.insert(setting).second) continue;
      if (tried.size() > kSettingsToGiveUp && 8 * thresholds_.size() < tried.size()) return false;
      const std::optional<Int> threshold = bisect(trials, setting);
      if (!threshold) continue;
      // A value that is periodic, or rare, would pass for one with a threshold at one place.
      for (const Int past : {1, 2, 5}) {
        if (is_above(trials, setting, *threshold + past) == false ||
            (*threshold - past > least_ && is_above(trials, setting, *threshold - past - 1) == true))
          return false;
      }
      thresholds_.add(setting, *threshold);
      for (std::size_t i = 0; i < setting.size(); ++i) {
        if (setting[i].kind() != Datum::Kind::Int || setting[i].number() <= 0) continue;
        Point lower = setting;
        lower[i] = setting[i].number() - 1;
        waiting.emplace(size_of(lower), lower);
      }
    }
    if (thresholds_.size() < kFewestThresholds ||
        std::set(thresholds_.values.begin(), thresholds_.values.end()).size() <= 3)
      return false;
    fold_ = fold_of(trials.runner(), thresholds_, [&](const Point& setting) {
      return trials.work_done() < end + kWorkForThresholds ? bisect(trials, setting) : std::nullopt;
    });
    return true;
  }

  /// Its formulas are tests of being at the threshold, or past it.
  laws::Findings fit(const laws::SearchOptions& given, Budget& budget) const {
    laws::SearchOptions options{&origin_, given.effort, SIZE_MAX, given.quotients, {}, given.is_taken};
    laws::Findings findings = with_folds(laws::find_laws(thresholds_, options, budget), fold_, options);
    for (laws::Fit& law : findings.laws) {
      law.formula = laws::spell({"{0} >= {1}", laws::Level::Compare, {laws::Level::Sum, laws::Level::Sum}},
                                {{rising_}, laws::as_step("needed", law.formula)});
    }
    options.origin = nullptr;
    for (std::size_t count = 0; count < thresholds_.names.size() && findings.laws.empty(); ++count) {
      if (is_an_int(thresholds_, count)) fit_sequence(count, options, budget, findings);
    }
    return findings;
  }

  bool rises = true;

 private:
  std::optional<bool> is_above(Trials& trials, const Point& setting, Int number) const {
    Point point;
    for (auto next = setting.begin(); const std::optional<Int>& gap : gaps_)
      point.push_back(gap ? number + *gap : *next++);
    const std::optional<Int> value = trials.value_at(point, kWorkNearAThreshold);
    return value ? std::optional((*value >= level_) == rises) : std::nullopt;
  }

  std::optional<Int> bisect(Trials& trials, const Point& setting) const {
    Int low = least_ - 1;  // the greatest that is known to be below it
    Int high = least_;
    for (std::optional<bool> is_past; (is_past = is_above(trials, setting, high)) != true; high += 1 + high / 2) {
      if (!is_past || high > kHighestThreshold) return std::nullopt;
      low = high;
    }
    while (high - low > 1) {
      const Int middle = low + (high - low) / 2;
      const std::optional<bool> is_past = is_above(trials, setting, middle);
      if (!is_past) return std::nullopt;
      (*is_past ? high : low) = middle;
    }
    // One that is at the start may really be anywhere before it.
    return low >= least_ || (least_ > 0 && is_above(trials, setting, low) == false) ? std::optional(high)
                                                                                    : std::nullopt;
  }

  /// The threshold at each value of `count`, from that at the one before. It must rise, so that the law need only count
  /// the terms up to the rising number.
  void fit_sequence(std::size_t count, const laws::SearchOptions& options, Budget& budget,
                    laws::Findings& findings) const {
    std::map<Point, Int> known;
    Int first = INT64_MAX;
    for (std::size_t row = 0; row < thresholds_.size(); ++row) {
      known.emplace(Point(thresholds_.point(row).begin(), thresholds_.point(row).end()), thresholds_.values[row]);
      first = std::min(first, thresholds_.point(row)[count].number());
    }
    std::string terms = "s";
    while (options.is_taken(terms)) terms += "s";
    ValueTable starts = {thresholds_.names, Query::Grundy};
    ValueTable steps = starts;
    steps.names[count] = terms + "[-1]";
    for (auto [setting, threshold] : std::vector<std::pair<Point, Int>>(known.begin(), known.end())) {
      if (setting[count] == first) starts.add(setting, threshold);
      setting[count] = setting[count].number() - 1;
      const auto before = known.find(setting);
      if (before == known.end()) continue;
      if (before->second >= threshold) return;
      setting[count] = before->second;
      steps.add(setting, threshold);
    }
    const laws::Findings start = laws::find_laws(starts, options, budget);
    const laws::Findings step = start.laws.empty() ? laws::Findings() : laws::find_laws(steps, options, budget);
    findings.work += start.work + step.work;
    for (const laws::Fit& each : step.laws) {
      const laws::Spelling all = laws::spell({fmt::format("terms_up_to({{0}} + 1, [{{1}}], lambda {}: {{2}})", terms)},
                                             {{rising_}, start.laws[0].formula, {each.formula.text}});
      const laws::Formula place = laws::affine(1, {{thresholds_.names[count]}, 0, {}}, 1 - first);
      findings.laws.push_back(
          {laws::spell({"len({0}) > {1}", laws::Level::Compare}, {laws::as_step("needed", all), place}),
           start.laws[0].cost + each.cost + 8, each.confirmed});
    }
  }

  Int level_;
  std::string rising_;
  laws::Origin origin_;
  std::vector<std::optional<Int>> gaps_;       // by name: how far above the rising number it always is
  std::map<Point, std::map<Int, bool>> seen_;  // by setting and rising number: whether the level is reached
  Int least_ = INT64_MAX;
  ValueTable thresholds_;
  std::optional<Reduction> fold_;
};

/// `values` ascend, and there is a threshold between each two.
laws::Findings fit_thresholds(const std::vector<Threshold>& thresholds, const std::vector<Int>& values, Query query,
                              const laws::SearchOptions& options, Budget& budget) {
  const auto constant = [&](Int value) { return laws::formula_of(query, *laws::always(query, value)); };
  laws::Findings findings{{{constant(values[0])}}, {}};
  for (std::size_t i = 0; i < thresholds.size() && !findings.laws.empty(); ++i) {
    const laws::Fit lower = findings.laws[0];
    const laws::Findings tests = thresholds[i].fit(options, budget);
    findings.work += tests.work;
    findings.laws = tests.laws;
    for (laws::Fit& law : findings.laws) {
      const char* pattern = thresholds[i].rises ? "{1} if {0} else {2}" : "{2} if {0} else {1}";
      law.formula =
          laws::spell({pattern, laws::Level::Conditional, {laws::Level::Or, laws::Level::Or, laws::Level::Or}},
                      {law.formula, constant(values[i + 1]), lower.formula});
      law.cost += lower.cost;
    }
  }
  return findings;
}

}  // namespace

std::optional<Reduction> threshold_of(Trials& trials, const ValueTable& table, const laws::Origin& origin) {
  const std::set<Int> distinct(table.values.begin(), table.values.end());
  const std::vector<Int> values(distinct.begin(), distinct.end());
  for (std::size_t name = table.names.size(); name-- > 0 && values.size() >= 2 && values.size() <= 3;) {
    std::vector<Threshold> thresholds;
    for (std::size_t i = 1; i < values.size() && is_an_int(table, name); ++i)
      thresholds.emplace_back(table, name, values[i], origin);
    if (thresholds.empty() || !std::ranges::all_of(thresholds, &Threshold::is_plausible) ||
        !std::ranges::all_of(thresholds, [&](Threshold& each) { return each.solve(trials); }))
      continue;
    return Reduction{
        fmt::format("the value moves one way only as {} rises", table.names[name]),
        [thresholds, values, query = table.query, &budget = trials.runner().budget()](
            const laws::SearchOptions& options) { return fit_thresholds(thresholds, values, query, options, budget); }};
  }
  return std::nullopt;
}

}  // namespace zermelo::guess
