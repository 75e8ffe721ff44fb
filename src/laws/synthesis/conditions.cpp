#include "laws/synthesis/conditions.hpp"

#include <xxhash.h>

#include <cstring>
#include <map>
#include <set>

namespace zermelo::laws {
namespace {

constexpr std::size_t kThoroughTerms = 150;  // the cheapest terms are compared with every value that they take
constexpr int kMostValues = 3;
constexpr Small kLargestException = 4;

int cost_against(Small constant) { return constant == 0 ? 1 : 1 + cost_of_number(constant); }

}  // namespace

Conditions::Conditions(const TermBank& bank, const Sample& sample, std::size_t most, Budget& budget)
    : bank_(bank), sample_(sample), recipes_(budget), holds_(budget) {
  propose_constants();
  propose_pairs(most);
  std::map<Int, std::vector<std::size_t>> by_value;
  for (std::size_t point = 0; point < sample.values.size(); ++point) by_value[sample.values[point]].push_back(point);
  for (const auto& [value, points] : by_value) {
    if (by_value.size() <= kMostValues && points.size() >= 6) propose_coincidences(points);
  }
  std::ranges::stable_sort(recipes_, {}, &Recipe::cost);

  Subset all;
  for (std::size_t point = 0; point < sample.size(); ++point) all.add(point);
  KeyMap seen(budget);
  for (const Recipe recipe : recipes_) {
    budget.poll();
    const Subset holds = evaluate(recipe);
    const Subset fails = all - undefined(recipe) - holds;
    const Subset sides[] = {std::min(holds, fails), std::max(holds, fails)};
    const Word hash = XXH3_64bits(sides, sizeof sides) >> 1;
    if (holds.empty() || fails.empty() || std::exchange(seen[KeyView(&hash)], 1) != 0) continue;
    recipes_[holds_.size()] = recipe;
    holds_.push_back(holds);
  }
  recipes_.resize(holds_.size());
}

void Conditions::propose_constants() {
  for (std::uint32_t term = 0; term < bank_.size(); ++term) {
    const TermBank::Term& made = bank_[term];
    if (made.is_leaf) continue;
    if (made.is_truth) {
      recipes_.push_back({made.cost + 1, Comparison::Equal, term, kNoTerm, 1});
      continue;
    }
    std::set<Small> constants{0, 1, 2};
    if (term < kThoroughTerms) constants.insert(bank_.values(term), bank_.values(term) + sample_.size());
    for (const Small constant : constants) {
      if (constant < made.low || constant > made.high || made.low == made.high || !bank_.goes_well_past(term, constant))
        continue;
      // An exception at one size among others is the first sign of a class that is rare in the larger ones.
      if (constant <= kLargestException || bank_.is_bounded(term) || bank_.is_of_the_rules(constant))
        recipes_.push_back({made.cost + cost_against(constant), Comparison::Equal, term, kNoTerm, constant});
      if (constant > made.low && constant < made.high)
        recipes_.push_back({made.cost + cost_against(constant), Comparison::AtMost, term, kNoTerm, constant});
    }
  }
}

void Conditions::propose_pairs(std::size_t most) {
  const std::size_t end = recipes_.size() + most;
  for (int total = 2; bank_.size() > 0 && total <= 2 * bank_[bank_.size() - 1].cost; ++total) {
    for (int share = total / 2; share > 0; --share) {
      for (const std::uint32_t a : bank_.costing(share)) {
        for (const std::uint32_t b : bank_.costing(total - share)) {
          if (a >= b || bank_[a].high < bank_[b].low || bank_[b].high < bank_[a].low) continue;
          recipes_.push_back({total + 1, Comparison::Equal, a, b});
          recipes_.push_back({total + 2, Comparison::AtMost, a, b});
          recipes_.push_back({total + 2, Comparison::AtMost, b, a});
          if (recipes_.size() >= end) return;
        }
      }
    }
  }
}

/// Terms that agree on all the points of one value are found by hashing, however costly the pair is.
void Conditions::propose_coincidences(const std::vector<std::size_t>& points) {
  KeyMap cheapest(recipes_.budget());
  std::vector<Small> values(points.size());
  for (std::uint32_t term = 0; term < bank_.size(); ++term) {
    if (bank_[term].is_truth) continue;
    for (std::size_t i = 0; i < points.size(); ++i) values[i] = bank_.values(term)[points[i]];
    const Word hash = XXH3_64bits(values.data(), values.size() * sizeof(Small)) >> 1;
    std::uint64_t& first = cheapest[KeyView(&hash)];
    if (first == 0) {
      first = term + 1;
    } else {
      const auto other = static_cast<std::uint32_t>(first - 1);
      const bool swapped = bank_[other].kind == TermBank::Term::Kind::Constant;
      recipes_.push_back({bank_[other].cost + bank_[term].cost + 1, Comparison::Equal, swapped ? term : other,
                          swapped ? other : term});
    }
  }
}

Subset Conditions::undefined(const Recipe& recipe) const {
  return bank_[recipe.left].undefined | bank_[recipe.right == kNoTerm ? recipe.left : recipe.right].undefined;
}

Subset Conditions::evaluate(const Recipe& recipe) const {
  std::array<Small, kSampleSize> left{};
  std::array<Small, kSampleSize> right;
  right.fill(recipe.constant);
  std::copy_n(bank_.values(recipe.left), sample_.size(), left.begin());
  if (recipe.right != kNoTerm) std::copy_n(bank_.values(recipe.right), sample_.size(), right.begin());
  // Loops of a fixed length, over bytes that are then packed eight at a time, so that they are vectorised.
  std::array<std::uint8_t, kSampleSize> truths;
  if (recipe.comparison == Comparison::Equal) {
    for (std::size_t i = 0; i < kSampleSize; ++i) truths[i] = left[i] == right[i] ? 1 : 0;
  } else {
    for (std::size_t i = 0; i < kSampleSize; ++i) truths[i] = left[i] <= right[i] ? 1 : 0;
  }
  std::fill(truths.begin() + static_cast<std::ptrdiff_t>(sample_.size()), truths.end(), 0);
  Subset holds;
  for (std::size_t i = 0; i < kSampleSize; i += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &truths[i], sizeof bytes);
    if (std::endian::native == std::endian::big) bytes = __builtin_bswap64(bytes);
    holds.words[i / 64] |= bytes * 0x0102040810204080 >> 56 << i % 64;
  }
  return holds - undefined(recipe);
}

std::size_t Conditions::cheaper_than(int cost) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(recipes_, cost, {}, &Recipe::cost) - recipes_.begin());
}

Test Conditions::test(std::size_t condition) const {
  const Recipe& recipe = recipes_[condition];
  Test test = bank_[recipe.left].is_truth
                  ? bank_.test(recipe.left)
                  : compare(bank_.formula(recipe.left), recipe.comparison,
                            recipe.right == kNoTerm ? number(recipe.constant) : bank_.formula(recipe.right));
  test.holds.cost = test.fails.cost = recipe.cost;
  return test;
}

}  // namespace zermelo::laws
