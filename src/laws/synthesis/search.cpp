// Select, then combine. Features are enumerated, and a few sets of them are chosen that determine the value. The table
// is projected on each set, and only then is the arithmetic sought. So one search that would be too deep becomes two
// shallow ones.
#include "laws/synthesis/search.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "base/workers.hpp"
#include "ir/keys/key.hpp"
#include "laws/synthesis/basis.hpp"
#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/operations.hpp"
#include "laws/synthesis/selection.hpp"

namespace zermelo::laws {
namespace {

struct Effort {
  std::size_t features;
  std::size_t rows;        // on which they are selected
  std::size_t breadth;     // of that selection
  double seconds;          // roughly, for those
  std::size_t shortlists;  // that get more than a glance
  int costliest;           // law of features, so that a glance spends no time on refuting long ones
  std::size_t deeper;      // features that are then built on the lists behind the most promising
};
constexpr Effort kEfforts[kMostEffort] = {
    {2'500, 768, 12, 0.4, 0, 72, 0}, {14'000, 1280, 24, 1.6, 2, 110, 8'000}, {40'000, 1024, 16, 4, 1, 110, 16'000}};

constexpr std::size_t kFewestPoints = 4;
constexpr std::size_t kRowsThatTellFeaturesApart = 160;
constexpr double kHeaviestSampled = 400;
constexpr std::size_t kFewestToHoldSomeBack = 64;
constexpr std::size_t kCheapFeatures = 24;
constexpr int kPriceOfACost = 2;  // of a feature, since there are many more of them at each cost than of terms
constexpr double kUsualShare = 0.7;
constexpr double kGenerousShare = 0.85;  // a late exception needs more points to fit

double bulk_of(const Datum& value) {
  double size = std::abs(static_cast<double>(value.number())) + 4 * static_cast<double>(value.size());
  for (const Datum& item : value.items()) size += bulk_of(item);
  return size;
}

/// The rows from the smallest point up, each with its size.
std::vector<std::pair<double, std::size_t>> rows_by_size(const ValueTable& table) {
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    double size = 0;
    for (const Datum& value : table.point(row)) size += bulk_of(value);
    order.emplace_back(size, row);
  }
  std::ranges::sort(order, {}, [](const auto& entry) { return std::pair(entry.first, mix(entry.second)); });
  return order;
}

/// One search for arithmetic.
struct Attempt {
  std::vector<Term> terms;
  ArithmeticOptions options;
  double share = kUsualShare;
  std::optional<Term> summand = {};  // that the value is taken to have, so that the formula gives only the rest
  bool is_recurrence = false;
};

class Search {
 public:
  Search(const ValueTable& given, const SearchOptions& options, Budget& budget)
      : options_(options), budget_(budget), table_(sorted(given)), basis_(table_, options), all_rows_(table_.size()) {
    std::iota(all_rows_.begin(), all_rows_.end(), 0);
  }

  Findings run() && {
    const int round = options_.effort - 1;
    const Effort& effort = kEfforts[round];
    const std::size_t fewer = basis_.are_numbers ? 4 : 1;
    Features features(basis_.vocabulary, sample_of(kRowsThatTellFeaturesApart), budget_);
    features.grow(effort.features / fewer);
    std::vector<Attempt> plain{plain_attempt(features, round)};
    if (round == 0) plain.emplace_back(plain[0]).share = kGenerousShare;
    if (basis_.are_numbers) carry_out(std::exchange(plain, {}));
    Shortlist candidates(features.size());
    std::iota(candidates.begin(), candidates.end(), 0);
    if (findings_.laws.empty()) select_and_combine(features, candidates, effort, std::move(plain));
    if (!findings_.laws.empty() || effort.deeper == 0 || basis_.are_numbers) return std::move(findings_);

    const std::size_t old = features.size();
    features.deepen(promising_, effort.deeper);
    candidates.resize(std::min(old, kEfforts[0].features));
    std::ranges::copy_if(promising_, std::back_inserter(candidates),
                         [](std::size_t feature) { return feature >= kEfforts[0].features; });
    for (std::size_t feature = old; feature < features.size(); ++feature) candidates.push_back(feature);
    if (features.size() > old) select_and_combine(features, candidates, effort, {});
    return std::move(findings_);
  }

  Findings try_recurrences() && {
    const std::vector<Formula> all = recurrences_of(*options_.origin, table_.query, basis_.names);
    Attempt attempt{basis_.numbers,
                    {cost_of_no_law(table_.values), 0, 1, basis_.constants, false, basis_.numbers.size(),
                     basis_.numbers.size() == 1}};
    attempt.is_recurrence = true;
    std::ranges::copy(basis_.offered, std::back_inserter(attempt.terms));
    // Those that follow one move of the rules are tried alone first, since the others make many idle conditions.
    for (const bool are_leaves : {true, false}) {
      if (!findings_.laws.empty() || std::ranges::count(all, are_leaves, &Formula::is_leaf) == 0) continue;
      for (const Formula& each : all) {
        if (each.is_leaf == are_leaves) attempt.terms.push_back({each, basis_.values_of(each)});
      }
      carry_out({attempt});
    }
    return std::move(findings_);
  }

 private:
  ValueTable sorted(const ValueTable& given) {
    ValueTable table{given.names, given.query};
    for (const auto& [size, row] : rows_by_size(given)) {
      if (row >= options_.original_rows && size < kHeaviestSampled) added_.push_back(table.size());
      is_original_.push_back(row < options_.original_rows);
      table.add(given.point(row), given.values[row]);
    }
    return table;
  }

  /// The best few sets get a glance first, and the deepest search last, along with `deep`.
  void select_and_combine(const Features& features, const Shortlist& candidates, const Effort& effort,
                          std::vector<Attempt> deep) {
    const int round = options_.effort - 1;
    findings_.work += effort.seconds * static_cast<double>(candidates.size()) / static_cast<double>(effort.features);
    std::vector<Attempt> selected = selected_attempts(features, candidates, effort.rows, effort.breadth);
    std::erase_if(selected, [&](const Attempt& attempt) {
      std::string texts = attempt.summand ? "+" : "";
      for (const Term& term : attempt.terms) texts += term.formula.text + "\n";
      return !attempted_.insert(texts).second;
    });
    const auto rest = selected.begin() + std::min<std::ptrdiff_t>(std::ssize(selected), 4);
    carry_out({selected.begin(), rest});
    if (findings_.laws.empty()) carry_out({rest, selected.end()});
    for (std::size_t i = 0; round > 0 && i < std::min(selected.size(), effort.shortlists); ++i) {
      ArithmeticOptions& options = deep.emplace_back(selected[i]).options;
      options.first_round = options.last_round = round;
    }
    if (findings_.laws.empty() || round == 0) carry_out(deep);
  }

  std::size_t fitted_rows(double share) const {
    return static_cast<std::size_t>(share * static_cast<double>(table_.size()));
  }

  std::vector<std::size_t> sample_of(std::size_t count) const {
    std::vector<std::size_t> added = added_;
    std::erase_if(added, [&](std::size_t row) { return row >= fitted_rows(kUsualShare); });
    return rows_of_every_value(table_.values, fitted_rows(kUsualShare), count, added, count / 10);
  }

  std::vector<Term> terms_of(const Features& features, const Shortlist& shortlist) const {
    std::vector<Term> terms;
    for (Spelling& spelling : features.spell(shortlist)) terms.push_back({{std::move(spelling), 0, {}}, {}});
    auto term = terms.begin();
    features.evaluate(shortlist, all_rows_, [&](std::size_t feature, Row values) {
      term->values.assign(values.begin(), values.end());
      term->formula.cost = shortlist.size() == 1 ? 1 : 2;
      term++->price = kPriceOfACost * (features.cost(feature) - 1);
    });
    return terms;
  }

  /// The numbers as they are, and the cheapest features at their own costs.
  Attempt plain_attempt(const Features& features, int round) const {
    Attempt attempt{basis_.numbers,
                    {cost_of_no_law(table_.values), round, round, basis_.constants, true, basis_.numbers.size()}};
    attempt.options.is_sequence = basis_.are_numbers && basis_.numbers.size() == 1;
    std::ranges::copy(basis_.offered, std::back_inserter(attempt.terms));
    Shortlist cheapest;
    for (std::size_t feature = 0; feature < features.size() && cheapest.size() < kCheapFeatures; ++feature) {
      if (!features.is_source(feature) || features.cost(feature) > 3) cheapest.push_back(feature);
    }
    for (Term& term : terms_of(features, cheapest)) {
      term.price /= 2;
      term.formula.cost = term.price + (basis_.are_numbers ? 4 : 2);
      attempt.terms.push_back(std::move(term));
    }
    return attempt;
  }

  /// Two rows that agree on the terms and differ in value, if there are such.
  std::optional<std::pair<std::size_t, std::size_t>> conflict_in(std::span<const Term> terms,
                                                                 const List& values) const {
    std::map<List, std::size_t> first;
    for (const std::size_t row : all_rows_) {
      List key;
      for (const Term& term : terms) key.push_back(term.values[row]);
      const std::size_t other = first.emplace(std::move(key), row).first->second;
      if (values[other] != values[row]) return std::pair(other, row);
    }
    return std::nullopt;
  }

  /// With what a law needs to keep clear of the points at which a term is undefined.
  std::vector<Term> guarded(const Features& features, const Shortlist& shortlist, std::vector<Term> terms) const {
    for (std::size_t i = 0; i < shortlist.size(); ++i) {
      if (std::ranges::count(terms[i].values, kUndefined) == 0) continue;
      if (auto length = features.length_behind(shortlist[i], all_rows_))
        terms.push_back({{std::move(length->first), 2, {}}, std::move(length->second)});
    }
    return terms;
  }

  /// A set that determines the values at the rows that chose it may need a cheap feature more for the others.
  std::optional<std::vector<Term>> completed(const Features& features, Shortlist shortlist, const List& target) const {
    for (int added = 0; added <= 2; ++added) {
      std::vector<Term> terms = terms_of(features, shortlist);
      const auto conflict = conflict_in(terms, target);
      if (!conflict) return guarded(features, shortlist, std::move(terms));
      Shortlist cheap(std::min(features.size(), kCheapFeatures));
      std::iota(cheap.begin(), cheap.end(), 0);
      const std::size_t size = shortlist.size();
      features.evaluate(cheap, std::array{conflict->first, conflict->second}, [&](std::size_t feature, Row values) {
        if (values[0] != values[1] && shortlist.size() == size) shortlist.push_back(feature);
      });
      if (shortlist.size() == size) break;
    }
    return std::nullopt;
  }

  List rest_after(const Term& summand) const {
    List rest = table_.values;
    for (const std::size_t row : all_rows_) {
      if (summand.values[row] == kUndefined || __builtin_sub_overflow(rest[row], summand.values[row], &rest[row]))
        return {};
    }
    return rest;
  }

  /// Any set with enough values determines a table. It tells something only if most points share theirs with others.
  bool is_telling(const std::vector<Term>& terms) const {
    return 2 * projected(terms, List(table_.size()), kUsualShare).size() <= table_.size();
  }

  /// The most promising first.
  std::vector<Attempt> selected_attempts(const Features& features, const Shortlist& candidates, std::size_t rows,
                                         std::size_t breadth) {
    constexpr std::size_t kMostTogether = 6;
    const Budget::Activity activity(budget_, "selecting features");
    std::vector<Attempt> attempts;
    const auto add = [&](std::vector<Term> terms) {
      return &attempts.emplace_back(Attempt{std::move(terms), {0, 0, 0, basis_.constants, true}});
    };
    for (const Shortlist& summands : summands_of(features, table_.values)) {
      if (std::optional<std::vector<Term>> terms = completed(features, summands, table_.values)) add(std::move(*terms));
    }
    // If one feature explains most of a number, the rest is a smaller problem.
    std::vector<List> targets{table_.values};
    std::optional<Term> summand;
    if (const auto term = is_numeric(table_.query) ? main_term_of(features, table_.values) : std::nullopt) {
      summand = terms_of(features, {term->first})[0];
      for (Int& value : summand->values)
        value = __builtin_mul_overflow(value, term->second, &value) ? kUndefined : value;
      summand->formula = affine(term->second, summand->formula, 0);
      if (List rest = rest_after(*summand); !rest.empty()) targets.push_back(std::move(rest));
    }
    Selection selection = select_features(features, candidates, sample_of(rows), targets, breadth, budget_);
    promising_ = std::move(selection.promising);
    const std::vector<std::vector<Selected>>& selected = selection.sets;
    std::set<std::size_t> together;
    for (std::size_t rank = 0; rank < std::ranges::max(selected, {}, &std::vector<Selected>::size).size(); ++rank) {
      for (std::size_t target = 0; target < targets.size(); ++target) {
        if (rank >= selected[target].size() || (targets.size() > 1 && rank >= kMostTogether)) continue;
        const auto& [shortlist, by_parity] = selected[target][rank];
        std::optional<std::vector<Term>> terms = completed(features, shortlist, targets[target]);
        if (!terms || (basis_.are_numbers && !is_telling(*terms))) continue;
        if (target == 0 && together.empty() && is_telling(*terms)) {
          for (const Term& term : *terms) findings_.determinants.push_back(term.formula);
        }
        if (target == 0 && together.size() < kMostTogether) together.insert(shortlist.begin(), shortlist.end());
        // A parity is then one step, where it would be most of a term's cost.
        for (const std::size_t feature : by_parity) {
          std::vector<Term> fewer = *terms;
          Term& term = fewer[static_cast<std::size_t>(std::ranges::find(shortlist, feature) - shortlist.begin())];
          for (Int& value : term.values) value = value == kUndefined ? value : value & 1;
          term.formula = {remainder(term.formula, 2), term.formula.cost, {}};
          term.price += 3;
          if (!conflict_in(fewer, targets[target])) terms = std::move(fewer);
        }
        Attempt& attempt = *add(std::move(*terms));
        attempt.summand = target == 0 ? std::nullopt : summand;
        // Of a few points none can be held back, and the tests that follow must do the confirming.
        if (options_.effort > 1 && projected(attempt.terms, targets[target], 1).size() < kFewestToHoldSomeBack)
          attempt.share = 1;
      }
    }
    if (together.empty()) return attempts;
    // A law often needs the lengths, or features that were chosen apart.
    for (std::size_t feature = 0; feature < features.size() && features.cost(feature) <= 2; ++feature)
      together.insert(feature);
    add(terms_of(features, {together.begin(), together.end()}))->options.seeks_periods = false;
    std::rotate(attempts.begin() + std::min<std::ptrdiff_t>(2, std::ssize(attempts) - 1), attempts.end() - 1,
                attempts.end());
    return attempts;
  }

  /// Of the rows that agree on the terms, the first stands for all.
  Evidence projected(const std::vector<Term>& terms, const List& values, double share) const {
    Evidence evidence{table_.query};
    for (const Term& term : terms) {
      evidence.variables.push_back(variable(evidence.variables.size(), term.formula, term.formula.cost));
      evidence.variables.back().is_leaf = term.formula.is_leaf;
    }
    std::set<std::pair<List, Int>> seen;
    for (const std::size_t row : all_rows_) {
      List point;
      for (const Term& term : terms) point.push_back(term.values[row]);
      if (!seen.emplace(point, values[row]).second) continue;
      evidence.cells.insert(evidence.cells.end(), point.begin(), point.end());
      evidence.values.push_back(values[row]);
      if (row < fitted_rows(share)) ++evidence.fitted;
    }
    return evidence;
  }

  Findings result_of(const Attempt& attempt) const {
    const Evidence evidence =
        projected(attempt.terms, attempt.summand ? rest_after(*attempt.summand) : table_.values, attempt.share);
    ArithmeticOptions options = attempt.options;
    // However many rows share each point of a projection, a table of those points is no law.
    constexpr int kCostOfAShortLaw = 22;
    const int whole = cost_of_no_law(table_.values);
    options.too_costly = std::min(whole, kCostOfAShortLaw + static_cast<int>(information_in(evidence.values)));
    if (evidence.size() == table_.size()) options.too_costly = whole;
    Formulas found = fit_arithmetic(evidence, options, budget_);
    Findings findings{{}, {}, found.work};
    if (evidence.size() == table_.size() && !attempt.summand && !attempt.is_recurrence)
      findings.near_miss = std::move(found.near_miss);
    const auto confirmed = static_cast<std::uint64_t>(std::count(
        is_original_.begin() + static_cast<std::ptrdiff_t>(fitted_rows(attempt.share)), is_original_.end(), true));
    for (Formula& formula : found.exact) {
      int price = attempt.summand ? attempt.summand->price : 0;
      for (std::size_t i = 0; i < attempt.terms.size(); ++i)
        price += (formula.uses >> i % 64 & 1) != 0 ? attempt.terms[i].price : 0;
      if (attempt.summand) formula = plus(attempt.summand->formula, formula);
      if (formula.cost + price < (price > 0 ? std::min(whole, kEfforts[options_.effort - 1].costliest) : whole))
        findings.laws.push_back({formula, formula.cost + price, confirmed, attempt.is_recurrence});
    }
    return findings;
  }

  void carry_out(const std::vector<Attempt>& attempts) {
    std::vector<Findings> results(attempts.size());
    Workers(budget_).run(attempts.size(), [&](std::size_t i, std::size_t) { results[i] = result_of(attempts[i]); });
    std::vector<Fit>& laws = findings_.laws;
    for (Findings& result : results) {
      findings_.work += result.work;
      if (!findings_.near_miss) findings_.near_miss = std::move(result.near_miss);
      for (Fit& fit : result.laws) {
        if (std::ranges::none_of(laws, [&](const Fit& other) { return other.formula.text == fit.formula.text; }))
          laws.push_back(std::move(fit));
      }
    }
    std::ranges::stable_sort(laws, {}, &Fit::cost);
    while (laws.size() > kMostLaws || (!laws.empty() && laws.back().cost >= laws[0].cost + kRivalCost)) laws.pop_back();
  }

  const SearchOptions& options_;
  Budget& budget_;
  std::vector<bool> is_original_;
  std::vector<std::size_t> added_;  // the rows that are not, if they are small
  ValueTable table_;                // from the smallest point up
  Basis basis_;
  std::vector<std::size_t> all_rows_;
  Shortlist promising_;
  std::set<std::string> attempted_;
  Findings findings_;
};

/// A recurrence must end somewhere, though the problem may never ask about the points where a field is 0.
ValueTable with_first_cases(ValueTable table, const Origin& origin) {
  std::set<List> known;
  for (std::size_t row = 0; row < table.size(); ++row) {
    List point;
    for (const Datum& value : table.point(row)) point.push_back(value.number());
    known.insert(std::move(point));
  }
  for (const List& point : std::vector(known.begin(), known.end())) {
    for (std::size_t i = 0; i < std::min(point.size(), origin.variables.size()); ++i) {
      List first = point;
      first[i] = 0;
      if (!origin.variables[i].is(ir::Op::Field) || !known.insert(first).second) continue;
      if (const std::optional<Int> value = origin.solve(first))
        table.add(std::vector<Datum>(first.begin(), first.end()), *value);
    }
  }
  return table;
}

}  // namespace

// A law must save this many bits, or half of them all: chance gives such a saving about once in 2^14 tables.
int cost_of_no_law(const List& values) {
  constexpr double kSavedBits = 14;
  const double bits = information_in(values);
  return 1 + static_cast<int>(kCostOfABit * std::min(1e8, std::max(bits - kSavedBits, bits / 2)));
}

Findings find_laws(const ValueTable& table, const SearchOptions& options, Budget& budget) {
  if (table.size() < kFewestPoints) return {};
  if (std::ranges::count(table.values, table.values[0]) == std::ssize(table.values)) {
    const Formula constant = formula_of(table.query, *always(table.query, table.values[0]));
    return {{{constant, constant.cost, std::min(table.size(), options.original_rows) - 1}}, {}};
  }
  const Budget::Activity activity(budget, "searching for a law");
  Findings findings = Search(table, options, budget).run();
  if (!findings.laws.empty() || options.effort != 2 || options.origin == nullptr || !options.origin->solve ||
      !std::ranges::all_of(table.cells, &Datum::is_scalar))
    return findings;
  Findings recurrences = Search(with_first_cases(table, *options.origin), options, budget).try_recurrences();
  findings.work += recurrences.work;
  findings.laws = std::move(recurrences.laws);
  return findings;
}

}  // namespace zermelo::laws
