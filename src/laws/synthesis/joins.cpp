#include "laws/synthesis/joins.hpp"

#include <bitset>
#include <set>

#include "laws/synthesis/top_k.hpp"

namespace zermelo::laws {
namespace {

constexpr std::size_t kMostJoined = 40'000;
constexpr std::size_t kMostConditionsJoined = 6'000;
constexpr std::size_t kCheapBits = 256;
constexpr int kCostOfJoining = 3;
constexpr int kCostOfAParity = 2;
constexpr std::array<Int, 4> kMultiples{1, -1, 2, -2};

bool is_a_number_throughout(const TermBank::Term& term, const Sample& sample) {
  return !term.is_truth && !term.is_leaf && term.low < term.high && (term.undefined & sample.fitted).empty();
}

/// A line that the values never cross, and the points at which they are on it.
struct Bound {
  std::size_t term = 0;
  Int slope = 0;
  Int offset = 0;
  int cost = 0;
  Subset meets = {};
};

/// With `side` 1 they are above the values, and with -1 below. Of those that meet them alike, the cheapest is kept.
std::vector<Bound> bounds_of(const TermBank& bank, const Sample& sample, Int side) {
  constexpr Int kLargestOffset = 4;
  std::vector<Bound> bounds;
  std::set<Subset> seen;
  const auto add = [&](std::size_t term, Int slope) {
    const auto gap_at = [&](std::size_t i) { return side * (sample.values[i] - slope * bank.values(term)[i]); };
    Int gap = INT64_MIN;
    for (std::size_t i = 0; i < sample.values.size() && gap <= kLargestOffset; ++i) gap = std::max(gap, gap_at(i));
    if (std::abs(gap) > kLargestOffset) return;
    Bound bound{term, slope, side * gap, slope == 0 ? 0 : bank[term].cost};
    bound.cost += (std::abs(slope) > 1 ? 7 : 0) + (gap != 0 ? 3 + cost_of_number(gap) : 0);
    for (std::size_t i = 0; i < sample.values.size(); ++i) {
      if (gap_at(i) == gap) bound.meets.add(i);
    }
    if (seen.insert(bound.meets).second) bounds.push_back(bound);
  };
  add(0, 0);
  for (std::size_t term = 0; term < std::min(bank.size(), kMostJoined); ++term) {
    if (!is_a_number_throughout(bank[term], sample)) continue;
    for (const Int slope : kMultiples) add(term, slope);
  }
  return bounds;
}

/// The cheapest two or three that meet all the points between them. Empty if none are found.
std::vector<Bound> cover_of(const std::vector<Bound>& bounds, const Subset& points) {
  constexpr std::size_t kWidest = 40;
  TopK<const Bound*> widest(kWidest);
  for (const Bound& bound : bounds) widest.add(bound.meets.size() - 3 * bound.cost, &bound);
  std::vector<Bound> best;
  int least = INT32_MAX;
  const auto complete = [&](std::vector<Bound> chosen) {
    const Subset rest = points - chosen.front().meets - chosen.back().meets;
    int cost = 0;
    for (const Bound& bound : chosen) cost += kCostOfJoining + bound.cost;
    for (const Bound& last : bounds) {
      if (rest.empty() || cost + last.cost >= least || !(rest - last.meets).empty()) continue;
      least = cost + last.cost;
      best = chosen;
      best.push_back(last);
    }
  };
  for (const auto& [score, first] : widest.entries()) {
    complete({*first});
    for (const auto& [other_score, second] : widest.entries()) {
      if (first < second) complete({*first, *second});
    }
  }
  return best;
}

bool are_small(const List& values) {
  return std::ranges::none_of(values, [](Int value) { return narrow(value) == kSmallUndefined; });
}

}  // namespace

// A hash that is linear, and 0 for a constant: that of the second term is the values' less that of the first.
std::optional<Formula> sum_of_terms(const TermBank& bank, const Sample& sample, Budget& budget) {
  if (!are_small(sample.values)) return std::nullopt;
  std::vector<std::uint64_t> weights(sample.values.size());
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = mix(mix(i));
  const auto hash_of = [&](const auto* values) {
    std::uint64_t hash = 0;
    for (std::size_t i = 1; i < weights.size(); ++i)
      hash += static_cast<std::uint64_t>(Int{values[i]} - values[0]) * weights[i];
    return hash;
  };
  const std::uint64_t target = hash_of(sample.values.data());
  KeyMap earlier(budget);
  std::optional<Formula> best;
  for (std::size_t term = 0; term < bank.size() && !(best && bank[term].cost >= best->cost); ++term) {
    if (!is_a_number_throughout(bank[term], sample)) continue;
    const std::uint64_t hash = hash_of(bank.values(term));
    for (std::size_t which = 0; which < kMultiples.size(); ++which) {
      const std::uint64_t own = static_cast<std::uint64_t>(kMultiples[which]) * hash;
      const Word rest = (target - own) >> 1;
      if (const std::uint64_t entry = earlier.find(KeyView(&rest)); entry != 0) {
        std::pair first(term, kMultiples[which]);
        decltype(first) second((entry - 1) / kMultiples.size(), kMultiples[(entry - 1) % kMultiples.size()]);
        if (second.second > 0) std::swap(first, second);
        const Int offset = sample.values[0] - first.second * bank.values(first.first)[0] -
                           second.second * bank.values(second.first)[0];
        const Formula left = affine(first.second, bank.formula(first.first), 0);
        const Formula right = affine(std::abs(second.second), bank.formula(second.first), 0);
        Formula sum = affine(1, second.second > 0 ? plus(left, right) : minus(left, right), offset);
        if (!best || sum.cost < best->cost) best = std::move(sum);
      }
      const Word key = own >> 1;
      if (std::uint64_t& entry = earlier[KeyView(&key)]; entry == 0) entry = 1 + term * kMultiples.size() + which;
    }
  }
  return best;
}

std::optional<Formula> extreme_of_terms(const TermBank& bank, const Sample& sample) {
  if (!are_small(sample.values) || bank.size() == 0) return std::nullopt;
  std::optional<Formula> best;
  for (const Int side : {1, -1}) {
    std::optional<Formula> extreme;
    for (const Bound& bound : cover_of(bounds_of(bank, sample, side), sample.fitted)) {
      const Formula line =
          bound.slope == 0 ? number(bound.offset) : affine(bound.slope, bank.formula(bound.term), bound.offset);
      extreme = extreme ? applied(*operation_like(side > 0 ? ir::Op::Min : ir::Op::Max), *extreme, line) : line;
    }
    if (extreme && (!best || extreme->cost < best->cost)) best = std::move(extreme);
  }
  return best;
}

ParitySums::ParitySums(const TermBank& bank, const Conditions& conditions, const Sample& sample)
    : bank_(bank), conditions_(conditions) {
  for (std::size_t term = 0; term < std::min(bank.size(), kMostJoined / 2); ++term) {
    if (!is_a_number_throughout(bank[term], sample)) continue;
    Bit& bit = bits_.emplace_back(Bit{{}, bank[term].cost + kCostOfAParity, true, term});
    for (std::size_t i = 0; i < sample.values.size(); ++i) {
      if (bank.values(term)[i] % 2 != 0) bit.is_set.add(i);
    }
  }
  for (std::size_t i = 0; i < std::min(conditions.size(), kMostConditionsJoined); ++i) {
    if (conditions.is_defined_on(i, sample.fitted))
      bits_.push_back({conditions.holds(i) & sample.fitted, conditions.cost(i), false, i});
  }
  std::ranges::stable_sort(bits_, {}, &Bit::cost);
  std::set<Subset> seen{Subset()};
  std::erase_if(bits_,
                [&](const Bit& bit) { return !seen.insert(std::min(bit.is_set, sample.fitted - bit.is_set)).second; });
}

Test ParitySums::test_of(const Bit& bit) const {
  return bit.is_a_term ? compare(remainder(bank_.formula(bit.index), 2), Comparison::Equal, number(1))
                       : conditions_.test(bit.index);
}

Test ParitySums::sum_of(const Bit& a, const Bit& b) const {
  Test sum = a.is_a_term && b.is_a_term ? compare(remainder(plus(bank_.formula(a.index), bank_.formula(b.index)), 2),
                                                  Comparison::Equal, number(1))
                                        : !compare(test_of(a).holds, Comparison::Equal, test_of(b).holds);
  sum.holds.cost = sum.fails.cost = a.cost + b.cost + 2 * kCostOfJoining;
  return sum;
}

// One of the two must be among the cheapest. What each of those would leave is marked in a table, by its hash.
std::optional<Test> ParitySums::test_for(const Subset& wanted, const Subset& points, int too_costly,
                                         std::uint64_t& work) const {
  constexpr int kBitsOfAHash = 16;
  const auto hash_of = [&](const Subset& set) {
    const auto [a, b, c, d] = (set & points).words;
    return (a ^ std::rotl(b, 17) ^ std::rotl(c, 31) ^ std::rotl(d, 47)) * 0x9e3779b97f4a7c15 >> (64 - kBitsOfAHash);
  };
  too_costly -= 2 * kCostOfJoining;
  if (bits_.empty() || 2 * bits_[0].cost >= too_costly) return std::nullopt;
  const std::span<const Bit> cheap = std::span(bits_).first(std::min(bits_.size(), kCheapBits));
  std::bitset<std::size_t{1} << kBitsOfAHash> is_left;
  for (const Bit& bit : cheap) is_left.set(hash_of(bit.is_set ^ wanted)).set(hash_of(bit.is_set ^ wanted ^ points));
  work += 8 * kCheapBits;
  std::optional<Test> best;
  for (auto bit = bits_.begin(); bit != bits_.end() && bit->cost + bits_[0].cost < too_costly; ++bit, work += 5) {
    if (!is_left[hash_of(bit->is_set)]) continue;
    work += 2 * kCheapBits;
    for (const Bit& other : cheap) {
      const Subset differences = (bit->is_set ^ other.is_set ^ wanted) & points;
      if (bit->cost + other.cost >= too_costly || !(differences.empty() || differences == points)) continue;
      too_costly = bit->cost + other.cost;
      best = differences.empty() ? sum_of(other, *bit) : !sum_of(other, *bit);
    }
  }
  return best;
}

}  // namespace zermelo::laws
