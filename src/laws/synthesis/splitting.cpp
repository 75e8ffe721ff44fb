// Features that determine a value in all its cases at once are many, and make more cells than there are points. So the
// easy cases are peeled off first: those in which one simple test settles the value. Failing that, the table is cut at
// the least value of a size, which is so often an exception, or by a size's parity.
#include "laws/synthesis/splitting.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "laws/synthesis/basis.hpp"
#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

constexpr std::size_t kFeaturesTested = 400;
constexpr std::size_t kFeaturesCompared = 48;
constexpr std::size_t kMostPeeled = 3;
constexpr std::size_t kMostCuts = 5;
constexpr std::size_t kFewestOfASide = 12;
constexpr double kLeastSavedByPeeling = 60;  // bits
constexpr int kCostliestLawOfCases = 140;
constexpr double kMostWorkOfCases = 9;

using RowList = std::vector<std::size_t>;

class Splitter {
 public:
  Splitter(const ValueTable& table, const SearchOptions& options, Budget& budget)
      : table_(table), options_(options), budget_(budget), all_(table.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    const Basis basis(table, options);
    Features features(basis.vocabulary, rows_of_every_value(table.values, table.size(), 160, {}, 0), budget);
    features.grow(kFeaturesTested);
    std::vector<std::size_t> chosen(features.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    const std::vector<Spelling> spellings = features.spell(chosen);
    points_.resize(table.size());
    features.evaluate(chosen, all_, [&](std::size_t feature, Row values) {
      if (std::ranges::count(values, kUndefined) > 0) return;
      for (const std::size_t row : all_) points_[row].push_back(values[row]);
      variables_.push_back(variable(variables_.size(), spellings[feature], 2 * features.cost(feature)));
      const bool is_a_size = features.is_source(feature)
                                 ? features.cost(feature) == 1
                                 : features.cost(feature) <= 3 && spellings[feature].text.starts_with("len(");
      if (is_a_size) sizes_.emplace_back(variables_.back(), std::ranges::min(values));
    });
  }

  Findings run() && {
    peel();
    std::vector<Test> cuts;
    for (const auto& [size, least] : sizes_) cuts.push_back(compare(size, Comparison::AtMost, number(least)));
    for (const auto& [size, least] : sizes_) cuts.push_back(compare(remainder(size, 2), Comparison::Equal, number(0)));
    for (std::size_t i = 0, made = 0; i < cuts.size() && made < kMostCuts && is_open(); ++i)
      made += cut(cuts[i]) ? 1U : 0U;
    return std::move(findings_);
  }

 private:
  bool is_open() const { return findings_.laws.empty() && findings_.work < kMostWorkOfCases; }

  RowList where(const Formula& test, RowList rows) const {
    std::erase_if(rows, [&](std::size_t row) { return test.at(points_[row]) == 0; });
    return rows;
  }

  std::vector<Fit> laws_of(const RowList& rows, int first_effort, int last_effort) {
    ValueTable part{table_.names, table_.query};
    for (const std::size_t row : rows) part.add(table_.point(row), table_.values[row]);
    SearchOptions options = options_;
    options.original_rows =
        static_cast<std::size_t>(std::ranges::lower_bound(rows, options.original_rows) - rows.begin());
    for (options.effort = first_effort; options.effort <= last_effort; ++options.effort) {
      Findings found = find_laws(part, options, budget_);
      findings_.work += found.work;
      std::erase_if(found.laws, [](const Fit& fit) { return fit.is_recurrence; });
      if (!found.laws.empty()) return std::move(found.laws);
    }
    return {};
  }

  static Fit chosen_by(const Test& test, const Fit& then, const Fit& otherwise) {
    return {spell({"{1} if {0} else {2}", Level::Conditional, {Level::Or, Level::Or}},
                  {test.holds, then.formula, otherwise.formula}),
            kCostOfChoosing + test.holds.cost + then.cost + otherwise.cost, then.confirmed + otherwise.confirmed};
  }

  void offer(Fit law) {
    if (law.cost < std::min(kCostliestLawOfCases, cost_of_no_law(table_.values)))
      findings_.laws.push_back(std::move(law));
  }

  std::vector<Test> simple_tests() const {
    std::vector<Test> tests;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      for (const Comparison comparison : {Comparison::Equal, Comparison::AtMost}) {
        for (const Int constant : {0, 1, 2}) tests.push_back(compare(variables_[i], comparison, number(constant)));
        for (std::size_t other = 0; i < kFeaturesCompared && other < i; ++other) {
          tests.push_back(compare(variables_[other], comparison, variables_[i]));
          if (comparison == Comparison::AtMost) tests.push_back(compare(variables_[i], comparison, variables_[other]));
        }
      }
      tests.push_back(compare(remainder(variables_[i], 2), Comparison::Equal, number(0)));
    }
    return tests;
  }

  /// The test that saves most by settling the value of some of these rows, with that value.
  std::optional<std::pair<Test, Int>> best_peel(const std::vector<Test>& tests, const RowList& rows) const {
    std::map<Int, double> counts;
    for (const std::size_t row : rows) ++counts[table_.values[row]];
    std::optional<std::pair<Test, Int>> best;
    double most = kLeastSavedByPeeling;
    for (const Test& test : tests) {
      budget_.poll();
      struct {
        Int value = 0;
        std::size_t count = 0;
        bool is_mixed = false;
      } sides[2];
      for (auto row = rows.begin(); row != rows.end() && !(sides[0].is_mixed && sides[1].is_mixed); ++row) {
        auto& side = sides[test.holds.at(points_[*row])];
        side.is_mixed = side.is_mixed || (side.count++ > 0 && side.value != table_.values[*row]);
        side.value = table_.values[*row];
      }
      for (const int holds : {0, 1}) {
        const auto& [value, count, is_mixed] = sides[holds];
        if (is_mixed || count == 0 || count + kFewestOfASide > rows.size()) continue;
        const double saved = static_cast<double>(count) * std::log2(static_cast<double>(rows.size()) / counts[value]) -
                             4 * test.holds.cost;
        if (saved > most) best = {holds == 1 ? test : !test, value};
        most = std::max(most, saved);
      }
    }
    return best;
  }

  void peel() {
    const std::vector<Test> tests = simple_tests();
    std::vector<std::pair<Test, Int>> peeled;
    RowList rest = all_;
    std::vector<Fit> laws;
    while (laws.empty() && peeled.size() < kMostPeeled) {
      const std::optional<std::pair<Test, Int>> next = best_peel(tests, rest);
      if (!next) break;
      rest = where(peeled.emplace_back(*next).first.fails, std::move(rest));
      laws = laws_of(rest, 1, 1);
    }
    if (laws.empty() && !peeled.empty()) laws = laws_of(rest, 2, 2);
    for (Fit& law : laws) {
      for (auto each = peeled.rbegin(); each != peeled.rend(); ++each) {
        const Formula constant = formula_of(table_.query, *always(table_.query, each->second));
        law = chosen_by(each->first, {constant, constant.cost}, law);
      }
      offer(std::move(law));
    }
  }

  /// One side must yield at a glance. False if the test hardly divides the table.
  bool cut(const Test& test) {
    const std::array sides{where(test.holds, all_), where(test.fails, all_)};
    if (std::min(sides[0].size(), sides[1].size()) < kFewestOfASide || !made_.insert(sides[0]).second) return false;
    const std::size_t larger = sides[0].size() > sides[1].size() ? 0 : 1;
    const bool is_even = 3 * sides[1 - larger].size() > table_.size();
    std::array<std::vector<Fit>, 2> laws;
    laws[larger] = laws_of(sides[larger], 1, 1);
    if (!laws[larger].empty() || is_even) laws[1 - larger] = laws_of(sides[1 - larger], 1, 1);
    for (const std::size_t side : {0U, 1U}) {
      if (laws[side].empty() && !laws[1 - side].empty() && is_open()) laws[side] = laws_of(sides[side], 2, 2);
    }
    for (std::size_t i = 0; !laws[0].empty() && i < laws[1].size(); ++i) offer(chosen_by(test, laws[0][0], laws[1][i]));
    return true;
  }

  const ValueTable& table_;
  const SearchOptions& options_;
  Budget& budget_;
  RowList all_;
  std::vector<Formula> variables_;              // the cheapest features that are defined everywhere
  std::vector<List> points_;                    // their values at each row
  std::vector<std::pair<Formula, Int>> sizes_;  // the numbers and lengths among them, each with its least value
  std::set<RowList> made_;
  Findings findings_;
};

}  // namespace

Findings find_laws_by_cases(const ValueTable& table, const SearchOptions& options, Budget& budget) {
  if (table.size() < 10 * kFewestOfASide) return {};
  const Budget::Activity activity(budget, "searching for a law");
  return Splitter(table, options, budget).run();
}

}  // namespace zermelo::laws
