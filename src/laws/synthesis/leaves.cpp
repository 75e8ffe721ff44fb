#include "laws/synthesis/leaves.hpp"

#include <algorithm>
#include <cmath>

#include "laws/synthesis/periods.hpp"

namespace zermelo::laws {
namespace {

constexpr Small kLongestTable = 16;
constexpr std::size_t kSummedTerms = 60;
constexpr std::size_t kGuessesOfAKind = 2;
constexpr std::size_t kMostNearConditions = 30'000;
constexpr std::size_t kTermsFetchedAhead = 12;
constexpr int kFewestForASum = 16;
constexpr double kCostOfAMiss = 4;

std::map<Int, Subset> classes_of(const List& values, const Subset& points) {
  std::map<Int, Subset> classes;
  for (const std::size_t point : points.members()) classes[values[point]].add(point);
  return classes;
}

}  // namespace

Leaves::Leaves(Query query, const TermBank& bank, const Conditions& conditions, const Sample& sample)
    : query_(query), bank_(bank), conditions_(conditions), sample_(sample) {
  if (classes_of(sample.values, sample.fitted).size() <= 3) parity_sums_.emplace(bank, conditions, sample);
  for (std::uint32_t term = 0; term < bank.size(); ++term) {
    if (bank[term].is_truth || bank[term].low == bank[term].high) continue;
    // A table by an index that can grow would say nothing about larger points.
    if (bank.is_bounded(term) && bank[term].low == 0 && bank[term].high >= 2 && bank[term].high < kLongestTable)
      small_terms_.push_back(term);
    Cover cover{term, {}};
    for (std::size_t point = 0; is_numeric(query) && point < sample.values.size(); ++point) {
      if (bank.values(term)[point] == sample.values[point]) cover.right.add(point);
    }
    if (cover.right.size() >= 4) covers_.push_back(cover);
  }
}

DecisionPtr Leaves::exact(const List& values, const Subset& points, int too_costly) {
  work += 5000;
  const std::map<Int, Subset> classes = classes_of(values, points);
  DecisionPtr best;
  const auto consider = [&](DecisionPtr found) {
    if (!found || found->cost >= too_costly) return;
    too_costly = found->cost;
    best = std::move(found);
  };
  if (classes.size() == 1) {
    consider(always(query_, classes.begin()->first));
    return best;
  }
  too_costly = std::min(too_costly, 8 + static_cast<int>(kCostOfABit * points.size() *
                                                         std::log2(classes.size())));  // or it explains nothing
  if (is_numeric(query_)) consider(by_line(values, points, too_costly));
  if (is_numeric(query_) && classes.size() > 2) consider(by_steps(values, points, too_costly));
  if (classes.size() == 2) consider(by_condition(classes, points, too_costly));
  if (classes.size() <= kLongestTable) consider(by_table(values, points, too_costly));
  return best;
}

DecisionPtr Leaves::by_condition(const std::map<Int, Subset>& classes, const Subset& points, int too_costly) {
  const auto& [first, first_points] = *classes.begin();
  const std::size_t end = conditions_.cheaper_than(too_costly - kCostOfChoosing);
  for (std::size_t i = 0; i < end; ++i, work += 2) {
    const Subset differences = (conditions_.holds(i) ^ first_points) & points;
    if (!(differences.empty() || differences == points) || !conditions_.is_defined_on(i, points)) continue;
    return choose(differences.empty() ? conditions_.test(i) : !conditions_.test(i), always(query_, first),
                  always(query_, classes.rbegin()->first));
  }
  if (!parity_sums_ || std::min(first_points.size(), (points - first_points).size()) < kFewestForASum) return nullptr;
  const std::optional<Test> sum = parity_sums_->test_for(first_points, points, too_costly - kCostOfChoosing, work);
  return sum ? choose(*sum, always(query_, first), always(query_, classes.rbegin()->first)) : nullptr;
}

DecisionPtr Leaves::by_line(const List& values, const Subset& points, int too_costly) {
  const std::vector<std::size_t> members = points.members();
  if (std::ranges::any_of(members, [&](std::size_t point) { return narrow(values[point]) == kSmallUndefined; }))
    return nullptr;
  const std::size_t a = members[0];
  const std::size_t b = *std::ranges::find_if(members, [&](std::size_t point) { return values[point] != values[a]; });
  const std::size_t c = *std::ranges::find_if(members.begin() + 1, members.end() - 1, [&](std::size_t point) {
    return values[point] != values[a] && values[point] != values[b];
  });
  const auto product = [](Int x, Int y) { return static_cast<std::uint64_t>(x) * static_cast<std::uint64_t>(y); };
  DecisionPtr best;
  for (std::size_t term = 0; term < bank_.size() && bank_[term].cost < too_costly; ++term, work += 15) {
    const Small* ahead = bank_.values(std::min(term + kTermsFetchedAhead, bank_.size() - 1));
    for (const std::size_t point : {a, b, c}) __builtin_prefetch(ahead + point);
    const Small* at = bank_.values(term);
    const Int run = Int{at[b]} - at[a];
    // Three points on a line: most terms fail here, without a division.
    if (product(values[c] - values[a], run) != product(values[b] - values[a], Int{at[c]} - at[a])) continue;
    if (run == 0 || (values[b] - values[a]) % run != 0 || bank_[term].is_truth) continue;
    const Int slope = (values[b] - values[a]) / run;
    if (narrow(slope) != slope) continue;
    const Int offset = values[a] - slope * at[a];
    if (!std::ranges::all_of(members, [&](std::size_t point) {
          return at[point] != kSmallUndefined && values[point] - slope * at[point] == offset;
        }))
      continue;
    Formula line = affine(slope, bank_.formula(term), offset);
    if (line.cost >= too_costly) continue;
    too_costly = line.cost;
    best = computed(std::move(line));
  }
  return best;
}

/// A short period in one variable, each time higher by the same step.
DecisionPtr Leaves::by_steps(const List& values, const Subset& points, int too_costly) {
  constexpr Int kLongestStep = 4;
  constexpr Small kLongestSequence = 200;
  const std::vector<std::size_t> members = points.members();
  for (std::size_t term = 0; term < bank_.size() && bank_[term].cost <= 3; ++term) {
    const TermBank::Term& index = bank_[term];
    if (index.kind != TermBank::Term::Kind::Variable || index.low < 0 || index.high > kLongestSequence) continue;
    work += 300;
    List sequence(static_cast<std::size_t>(index.high) + 1, kUndefined);
    const bool follows = std::ranges::all_of(members, [&](std::size_t point) {
      const Small at = bank_.values(term)[point];
      if (at == kSmallUndefined || narrow(values[point]) == kSmallUndefined) return false;
      const Int before = std::exchange(sequence[static_cast<std::size_t>(at)], values[point]);
      return before == kUndefined || before == values[point];
    });
    const auto first = std::ranges::find_if(sequence, [](Int value) { return value != kUndefined; });
    const auto end = std::find(first, sequence.end(), kUndefined);
    for (Int length = 2; follows && length <= kLongestStep && end - first > 2 * length; ++length) {
      const Int start = first - sequence.begin();
      DecisionPtr law =
          periodic_law(query_, bank_.formula(term), start, List(first, end), {start, length, first[length] - first[0]});
      const Formula formula = formula_of(query_, *law);
      work += 5000;
      const auto is_right = [&](std::size_t point) { return formula.at(sample_.points[point]) == values[point]; };
      if (law->cost < too_costly && std::ranges::all_of(members, is_right)) return law;
    }
  }
  return nullptr;
}

DecisionPtr Leaves::by_table(const List& values, const Subset& points, int too_costly) {
  const std::vector<std::size_t> members = points.members();
  DecisionPtr best;
  for (const std::uint32_t term : small_terms_) {
    if (bank_[term].cost + bank_[term].high + 3 >= too_costly + kLongestTable) break;
    if (bank_[term].cost + bank_[term].high + 3 >= too_costly) continue;
    work += 40;
    std::array<Int, kLongestTable> table;
    table.fill(kUndefined);
    const auto agrees = [&](std::size_t point) {
      const Small index = bank_.values(term)[point];
      if (index == kSmallUndefined) return false;
      const Int before = std::exchange(table[static_cast<std::size_t>(index)], values[point]);
      return before == kUndefined || before == values[point];
    };
    if (!std::ranges::all_of(members, agrees)) continue;
    List entries(table.begin(), table.begin() + bank_[term].high + 1);
    std::ranges::replace(entries, kUndefined, values[members[0]]);
    work += 5000;
    DecisionPtr found = looked_up(query_, bank_.formula(term), entries);
    if (found->cost >= too_costly) continue;
    too_costly = found->cost;
    best = std::move(found);
  }
  return best;
}

DecisionPtr Leaves::exact_sum(const Subset& points, int too_costly) {
  DecisionPtr best;
  List rest(sample_.values.size());
  for (std::size_t term = 0; is_numeric(query_) && term < std::min(bank_.size(), kSummedTerms); ++term) {
    if (bank_[term].is_truth || bank_[term].low == bank_[term].high || !(bank_[term].undefined & points).empty())
      continue;
    for (const Int sign : {1, -1}) {
      for (std::size_t point = 0; point < rest.size(); ++point)
        rest[point] = Int{narrow(sample_.values[point])} - sign * bank_.values(term)[point];
      const DecisionPtr other = exact(rest, points, too_costly - bank_[term].cost - 3);
      if (!other) continue;
      best = computed(sign > 0 ? plus(bank_.formula(term), formula_of(query_, *other))
                               : minus(formula_of(query_, *other), bank_.formula(term)));
      too_costly = best->cost;
    }
  }
  return best;
}

void Leaves::add_near_conditions(const std::map<Int, Subset>& classes, const Subset& points, int too_costly,
                                 std::vector<Guess>& guesses) {
  const auto& [first, first_points] = *classes.begin();
  const int count = points.size();
  TopK<std::size_t> top(kGuessesOfAKind);
  const std::size_t end = std::min(conditions_.cheaper_than(too_costly), kMostNearConditions);
  for (std::size_t i = 0; i < end; ++i, work += 8) {
    const int differences = ((conditions_.holds(i) ^ first_points) & points).size();
    top.add(-kCostOfAMiss * std::min(differences, count - differences) - conditions_.cost(i), i);
  }
  for (const auto& [score, i] : top.entries()) {
    const Subset differences = (conditions_.holds(i) ^ first_points) & points;
    const bool negated = 2 * differences.size() > count;
    guesses.push_back({choose(negated ? !conditions_.test(i) : conditions_.test(i), always(query_, first),
                              always(query_, classes.rbegin()->first)),
                       (negated ? differences : points - differences) - conditions_.undefined(i)});
  }
}

std::vector<Guess> Leaves::promising(const Subset& points, int too_costly) {
  const std::map<Int, Subset> classes = classes_of(sample_.values, points);
  std::vector<Guess> guesses;
  TopK<Int> commonest(3);
  for (const auto& [value, members] : classes) commonest.add(members.size(), value);
  for (const auto& [score, value] : commonest.entries()) guesses.push_back({always(query_, value), classes.at(value)});
  if (classes.size() == 2) add_near_conditions(classes, points, too_costly, guesses);
  TopK<const Cover*> widest(kGuessesOfAKind);
  for (const Cover& cover : covers_) {
    if (bank_[cover.term].cost >= too_costly) break;
    work += 8;
    widest.add(kCostOfAMiss * (cover.right & points).size() - bank_[cover.term].cost, &cover);
  }
  for (const auto& [score, cover] : widest.entries())
    guesses.push_back({computed(bank_.formula(cover->term)), cover->right & points});
  return guesses;
}

}  // namespace zermelo::laws
