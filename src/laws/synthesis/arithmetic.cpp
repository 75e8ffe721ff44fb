#include "laws/synthesis/arithmetic.hpp"

#include <cmath>
#include <set>

#include "laws/synthesis/linear.hpp"
#include "laws/synthesis/periods.hpp"
#include "laws/synthesis/separation.hpp"
#include "laws/synthesis/trees.hpp"

namespace zermelo::laws {
namespace {

struct Round {
  std::size_t terms;
  std::size_t pairs;
  std::uint64_t work;
  int repeats;     // with the points on which its guesses failed
  double seconds;  // roughly, for each
};
constexpr Round kRounds[] = {
    {1'500, 6'000, 60'000'000, 4, 0.1}, {16'000, 60'000, 350'000'000, 2, 0.6}, {130'000, 450'000, 900'000'000, 1, 2.5}};

constexpr std::size_t kMostConstants = 7;
constexpr std::size_t kPeriodicTerms = 40;
constexpr std::size_t kFewestForAPeriod = 16;
constexpr std::size_t kFewestToPayForExceptions = 64;
constexpr std::size_t kBytesForEachTerm = 6000;
constexpr int kCostliestTree = 150;
constexpr int kCostliestNearMiss = 40;  // a longer one is fitted to the noise
constexpr std::size_t kMostMisses = 2000;

/// Those that differ from the commonest.
std::size_t count_unusual(const List& values) {
  std::map<Int, std::size_t> counts;
  std::size_t most = 0;
  for (const Int value : values) most = std::max(most, ++counts[value]);
  return values.size() - most;
}

class Arithmetic {
 public:
  Arithmetic(const Evidence& evidence, const ArithmeticOptions& options, Budget& budget)
      : evidence_(evidence),
        options_(options),
        budget_(budget),
        too_costly_(options.too_costly),
        near_miss_cost_(too_costly_),
        constants_(options.constants.begin(), options.constants.end()) {}

  Formulas run() && {
    if (count_unusual(evidence_.values) == 0) {
      judge(always(evidence_.query, evidence_.values[0]));
      return std::move(found_);
    }
    if (const std::optional<Formula> line = is_numeric(evidence_.query) ? fit_linear(evidence_) : std::nullopt)
      judge(computed(*line));
    if (options_.seeks_periods && evidence_.size() >= kFewestForAPeriod) fit_sequences();
    if (is_numeric(evidence_.query) && found_.exact.empty()) fit_in_two();
    for (int round = options_.first_round; round <= options_.last_round && !is_settled_; ++round)
      run_round(kRounds[round]);
    return std::move(found_);
  }

 private:
  void fit_periods(std::span<const Formula> indices) {
    for (const Formula& index : indices) {
      const std::optional<PeriodicFit> fit = fit_period(evidence_, index, too_costly_, budget_);
      if (!fit) continue;
      if (fit->length > 1 && constants_.size() < kMostConstants) constants_.insert(fit->length);
      judge(fit->law);
    }
  }

  /// A short sequence is too little information to pay for its first cases. They are free if they end within its first
  /// third, and the rest repeats four times or more.
  void fit_a_settled_period() {
    const List& values = evidence_.values;
    const Int size = std::ssize(values);
    const Int first = evidence_.point(0)[0];
    if (first < 0 || evidence_.point(values.size() - 1)[0] != first + size - 1) return;
    for (Int length = 1; length <= size / 6; ++length) {
      if (!std::equal(values.begin() + size / 3 + length, values.end(), values.begin() + size / 3)) continue;
      Decision law = *periodic_law(evidence_.query, evidence_.variables[0], first, values, {first + size / 3, length});
      law.cost = law.leaf.cost = std::min(law.cost, too_costly_ - 1);
      return judge(std::make_shared<const Decision>(std::move(law)));
    }
  }

  void fit_sequences() {
    fit_periods(evidence_.variables);
    if (options_.is_sequence && evidence_.size() < kFewestToPayForExceptions) fit_a_settled_period();
    const std::span<const Formula> names = std::span(evidence_.variables).first(options_.names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (std::size_t j = i + 1; j < names.size(); ++j) {
        if (const DecisionPtr law = fit_residues(evidence_, names[i], names[j])) judge(law);
      }
      if (const DecisionPtr law = fit_recurrent_places(evidence_, names[i])) judge(law);
    }
  }

  void fit_in_two() {
    const auto fit = [&](const Evidence& half) {
      const Formulas found =
          fit_arithmetic(half, {too_costly_, 0, std::min(options_.last_round, 1), options_.constants}, budget_);
      found_.work += found.work;
      return found.exact;
    };
    for (const Formula& formula : fit_separately(evidence_, fit)) judge(computed(formula));
  }

  void run_round(const Round& round) {
    const std::size_t terms = std::min<std::size_t>(round.terms, budget_.memory_limit() / 2 / kBytesForEachTerm);
    for (int repeat = 0; repeat < round.repeats; ++repeat) {
      found_.work += round.seconds;
      const std::size_t awkward_before = awkward_.size();
      const Sample sample(evidence_, awkward_);
      const TermBank bank(evidence_.variables, sample, {constants_.begin(), constants_.end()}, terms,
                          std::min(too_costly_, kCostliestTree), budget_);
      if (options_.seeks_periods && options_.names > 1 && !std::exchange(has_tried_terms_, true))
        fit_periods(cheapest_terms(bank));
      if (is_numeric(evidence_.query)) {
        for (const std::optional<Formula>& join :
             {sum_of_terms(bank, sample, budget_), extreme_of_terms(bank, sample)}) {
          if (join) judge(computed(*join));
        }
      }
      const Conditions conditions(bank, sample, round.pairs * terms / round.terms, budget_);
      Trees(evidence_.query, bank, conditions, sample, options_.is_sequence ? evidence_.variables.data() : nullptr,
            budget_)
          .search(std::min(too_costly_, kCostliestTree), round.work, [&](const DecisionPtr& tree) {
            judge(tree);
            return std::min(too_costly_, kCostliestTree);
          });
      // A larger bank would not beat a law that costs little more than the terms of this one.
      is_settled_ =
          !found_.exact.empty() && (bank.size() == 0 || found_.exact[0].cost <= bank[bank.size() - 1].cost + 8);
      if (is_settled_ || awkward_.size() == awkward_before) return;
    }
  }

  static std::vector<Formula> cheapest_terms(const TermBank& bank) {
    std::vector<Formula> terms;
    for (int cost = 0; cost < kCostliestTree; ++cost) {
      for (const std::uint32_t term : bank.costing(cost)) {
        if (terms.size() < kPeriodicTerms && bank[term].high > 8) terms.push_back(bank.formula(term));
      }
    }
    return terms;
  }

  void judge(const DecisionPtr& decision) {
    budget_.poll();
    Formula formula = formula_of(evidence_.query, *decision);
    if (!judged_.insert(formula.text).second) return;
    const double miss_cost = kCostOfABit * std::log2(static_cast<double>(evidence_.size())) / 2;
    std::vector<std::size_t> missed;
    const auto cost = [&] { return formula.cost + miss_cost * static_cast<double>(missed.size()); };
    for (std::size_t row = 0; row < evidence_.size(); ++row) {
      if (formula.at(evidence_.point(row)) != evidence_.values[row]) missed.push_back(row);
      if (!missed.empty() && (missed.size() > kMostMisses || cost() > near_miss_cost_)) break;
    }
    if (missed.empty()) return accept(std::move(formula));
    for (std::size_t i = 0; i < std::min<std::size_t>(missed.size(), 2) && missed[i] < evidence_.fitted; ++i) {
      if (std::ranges::count(awkward_, missed[i]) == 0) awkward_.push_back(missed[i]);
    }
    if (missed.size() > kMostMisses || cost() > near_miss_cost_ || formula.cost > kCostliestNearMiss) return;
    // One that gets no more right than a constant would, or nearly so, tells nothing.
    if (missed.size() > std::max<std::size_t>(1, unusual_values_ / 8)) return;
    near_miss_cost_ = cost();
    found_.near_miss = {std::move(formula), missed.size()};
  }

  void accept(Formula law) {
    if (law.cost >= too_costly_) return;
    std::vector<Formula>& laws = found_.exact;
    laws.insert(std::ranges::upper_bound(laws, law.cost, {}, &Formula::cost), std::move(law));
    too_costly_ = std::min(too_costly_, laws[0].cost + kRivalCost);
    while (laws.size() > kMostLaws || laws.back().cost >= too_costly_) laws.pop_back();
  }

  const Evidence& evidence_;
  const ArithmeticOptions& options_;
  Budget& budget_;
  int too_costly_;
  double near_miss_cost_;
  std::size_t unusual_values_ = count_unusual(evidence_.values);
  std::set<Int> constants_;
  std::vector<std::size_t> awkward_;
  std::set<std::string> judged_;
  bool has_tried_terms_ = false;
  bool is_settled_ = false;
  Formulas found_;
};

}  // namespace

Formulas fit_arithmetic(const Evidence& evidence, const ArithmeticOptions& options, Budget& budget) {
  return Arithmetic(evidence, options, budget).run();
}

}  // namespace zermelo::laws
