#include "laws/synthesis/search.hpp"

#include <cmath>
#include <set>

#include "laws/synthesis/periods.hpp"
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

constexpr std::size_t kFewestPoints = 4;
constexpr std::size_t kMostConstantsOfRules = 4;
constexpr std::size_t kMostLaws = 6;
constexpr int kRivalCost = 4;  // laws that cost this much more than the best are still of interest
constexpr std::size_t kPeriodicTerms = 40;
constexpr std::size_t kBytesForEachTerm = 3000;
constexpr int kCostliestTree = 150;
constexpr int kCostliestNearMiss = 40;  // a longer one is fitted to the noise

/// A law must save this many bits, or half of them all: chance gives such a saving about once in 2^14 tables.
int cost_of_no_law(const ValueTable& table) {
  constexpr double kSavedBits = 14;
  const double bits = information_in(table.values);
  return 1 + static_cast<int>(kCostOfABit * std::min(1e8, std::max(bits - kSavedBits, bits / 2)));
}

/// Those that differ from the commonest.
std::size_t count_unusual(const List& values) {
  std::map<Int, std::size_t> counts;
  std::size_t most = 0;
  for (const Int value : values) most = std::max(most, ++counts[value]);
  return values.size() - most;
}

class Search {
 public:
  Search(const ValueTable& table, const SearchOptions& options, Budget& budget)
      : table_(table),
        options_(options),
        budget_(budget),
        features_(features_of(table)),
        too_costly_(cost_of_no_law(table)),
        near_miss_cost_(too_costly_) {
    if (options.origin == nullptr) return;
    add_terms_of_rules(*options.origin, table, features_);
    for (const Int constant : constants_in(options.origin->rules)) {
      if (constant > 12 && constant < 1 << 20 && constants_.size() < kMostConstantsOfRules)
        constants_.insert({constant, constant + 1});
    }
  }

  Findings run() && {
    const Evidence usual(table_, 0.7);
    fit_periods(usual, features_.numbers);
    for (int round = 0; round < options_.effort && !is_settled_; ++round) run_round(usual, kRounds[round]);
    if (findings_.laws.empty()) {  // a late exception needs more points to fit
      const Evidence generous(table_, 0.85);
      fit_periods(generous, features_.numbers);
      run_round(generous, kRounds[0]);
    }
    if (findings_.laws.empty() && options_.origin != nullptr) try_recurrences(usual);
    return std::move(findings_);
  }

 private:
  /// Those that follow one move of the rules are tried alone first, since the others make many idle conditions.
  void try_recurrences(const Evidence& evidence) {
    const std::vector<Formula> all = recurrences_of(*options_.origin, table_, features_);
    for (const bool are_leaves : {true, false}) {
      if (std::ranges::count(all, are_leaves, &Formula::is_leaf) == 0) continue;
      are_recurrences_ = true;
      std::ranges::copy_if(all, std::back_inserter(features_.numbers),
                           [&](const Formula& each) { return each.is_leaf == are_leaves; });
      for (int round = 0; round < std::min(options_.effort, 2) && findings_.laws.empty(); ++round)
        run_round(evidence, kRounds[round]);
    }
  }

  void fit_periods(const Evidence& evidence, const std::vector<Formula>& indices) {
    for (const Formula& index : indices) {
      const std::optional<PeriodicFit> fit = fit_period(evidence, index, too_costly_, budget_);
      if (!fit) continue;
      if (fit->length > 1 && constants_.size() < kMostConstantsOfRules + 3) constants_.insert(fit->length);
      judge(evidence, fit->law);
    }
    const std::vector<Formula>& variables = features_.variables;
    for (std::size_t i = 0; i < variables.size() && &indices == &features_.numbers; ++i) {
      for (std::size_t j = i + 1; j < variables.size(); ++j) {
        if (const DecisionPtr law = fit_residues(evidence, variables[i], variables[j])) judge(evidence, law);
      }
    }
  }

  void run_round(const Evidence& evidence, const Round& round) {
    const bool is_sequence = table_.names.size() == 1 && features_.variables.size() == 1;
    const std::size_t terms = std::min<std::size_t>(round.terms, budget_.memory_left() / kBytesForEachTerm);
    for (int repeat = 0; repeat < round.repeats; ++repeat) {
      findings_.work += round.seconds;
      const std::size_t awkward_before = awkward_.size();
      const Sample sample(evidence, awkward_);
      const TermBank bank(features_, sample, {constants_.begin(), constants_.end()}, terms,
                          std::min(too_costly_, kCostliestTree), budget_);
      if (!is_sequence && !are_recurrences_ && !std::exchange(has_tried_terms_, true))
        fit_periods(evidence, cheapest_terms(bank));
      const Conditions conditions(bank, sample, round.pairs * terms / round.terms, budget_);
      Trees(table_.query, bank, conditions, sample, is_sequence ? features_.variables.data() : nullptr, budget_)
          .search(std::min(too_costly_, kCostliestTree), round.work, [&](const DecisionPtr& tree) {
            judge(evidence, tree);
            return std::min(too_costly_, kCostliestTree);
          });
      // A larger bank would not beat a law that costs little more than the terms of this one.
      is_settled_ = !findings_.laws.empty() &&
                    (bank.size() == 0 || findings_.laws[0].formula.cost <= bank[bank.size() - 1].cost + 8);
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

  void judge(const Evidence& evidence, const DecisionPtr& decision) {
    budget_.poll();
    Formula formula = formula_of(table_.query, *decision);
    if (!judged_.emplace(formula.text, evidence.fitted).second) return;
    const double miss_cost = kCostOfABit * std::log2(static_cast<double>(table_.size()));
    std::vector<std::size_t> missed;
    for (std::size_t i = 0; i < evidence.rows.size(); ++i) {
      if (formula.at(table_.point(evidence.rows[i])) != table_.values[evidence.rows[i]]) missed.push_back(i);
      if (!missed.empty() && (missed.size() > kMostMisses ||
                              formula.cost + miss_cost * static_cast<double>(missed.size()) / 2 > near_miss_cost_))
        break;
    }
    const auto is_original = [&](std::size_t row) { return row < options_.original_rows; };
    const auto held_out =
        std::count_if(evidence.rows.begin() + std::ssize(evidence.fitted_rows()), evidence.rows.end(), is_original);
    if (missed.empty()) return accept({std::move(formula), static_cast<std::uint64_t>(held_out)});
    for (std::size_t i = 0; i < std::min<std::size_t>(missed.size(), 2) && missed[i] < evidence.fitted; ++i) {
      if (std::ranges::count(awkward_, evidence.rows[missed[i]]) == 0) awkward_.push_back(evidence.rows[missed[i]]);
    }
    const double cost = formula.cost + miss_cost * static_cast<double>(missed.size()) / 2;
    if (missed.size() > kMostMisses || cost > near_miss_cost_ || formula.cost > kCostliestNearMiss || are_recurrences_)
      return;
    // One that gets no more right than a constant would, or nearly so, tells nothing.
    if (missed.size() > std::max<std::size_t>(1, unusual_values_ / 8)) return;
    near_miss_cost_ = cost;
    findings_.near_miss = {std::move(formula), missed.size()};
  }

  void accept(Fit law) {
    if (law.formula.cost >= too_costly_) return;
    std::vector<Fit>& laws = findings_.laws;
    laws.insert(
        std::ranges::upper_bound(laws, law.formula.cost, {}, [](const Fit& other) { return other.formula.cost; }),
        std::move(law));
    too_costly_ = std::min(too_costly_, laws[0].formula.cost + kRivalCost);
    while (laws.size() > kMostLaws || laws.back().formula.cost >= too_costly_) laws.pop_back();
  }

  static constexpr std::size_t kMostMisses = 2000;

  const ValueTable& table_;
  const SearchOptions& options_;
  Budget& budget_;
  Features features_;
  int too_costly_;
  double near_miss_cost_;
  std::size_t unusual_values_ = count_unusual(table_.values);
  std::set<Int> constants_;
  std::vector<std::size_t> awkward_;
  std::set<std::pair<std::string, std::size_t>> judged_;
  bool has_tried_terms_ = false;
  bool are_recurrences_ = false;
  bool is_settled_ = false;
  Findings findings_;
};

}  // namespace

Findings find_laws(const ValueTable& table, const SearchOptions& options, Budget& budget) {
  if (table.size() < kFewestPoints) return {};
  if (std::ranges::count(table.values, table.values[0]) == std::ssize(table.values)) {
    return {{{formula_of(table.query, *always(table.query, table.values[0])),
              std::min(table.size(), options.original_rows) - 1}},
            {}};
  }
  const Budget::Activity activity(budget, "searching for a law");
  return Search(table, options, budget).run();
}

}  // namespace zermelo::laws
