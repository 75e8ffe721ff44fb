#include "analysis/numbers/inequalities.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/runtime/numbers.hpp"
#include "base/sorting.hpp"

namespace zermelo::analysis {
namespace {

using Terms = Inequalities::Terms;
using Row = std::pair<Terms, std::int64_t>;

constexpr std::size_t kMostRows = 300;

/// Nothing if a number in it is too large.
std::optional<Row> combination(const Row& a, std::int64_t a_times, const Row& b, std::int64_t b_times) {
  bool fits = true;
  const auto mixed = [&](std::int64_t x, std::int64_t y) {
    const zr::i128 sum = static_cast<zr::i128>(x) * a_times + static_cast<zr::i128>(y) * b_times;
    fits = fits && sum > INT64_MIN && sum < INT64_MAX;
    return static_cast<std::int64_t>(sum);
  };
  Row row{{}, mixed(a.second, b.second)};
  for (auto x = a.first.begin(), y = b.first.begin(); x != a.first.end() || y != b.first.end();) {
    const int unknown = std::min(x == a.first.end() ? INT32_MAX : x->first, y == b.first.end() ? INT32_MAX : y->first);
    const std::int64_t from_a = x != a.first.end() && x->first == unknown ? (x++)->second : 0;
    const std::int64_t from_b = y != b.first.end() && y->first == unknown ? (y++)->second : 0;
    if (const std::int64_t factor = mixed(from_a, from_b); factor != 0) row.first.emplace_back(unknown, factor);
  }
  return fits ? std::optional(std::move(row)) : std::nullopt;
}

std::int64_t factor_of(const Terms& terms, int unknown) {
  const auto found = std::ranges::find(terms, unknown, &Terms::value_type::first);
  return found == terms.end() ? 0 : found->second;
}

}  // namespace

void Inequalities::add(Terms terms, std::int64_t constant) {
  if (terms.empty()) {
    is_false_ = is_false_ || constant < 0;
    return;
  }
  // The unknowns are integers, so 2x >= 1 gives x >= 1.
  std::int64_t divisor = 0;
  for (const auto& [unknown, factor] : terms) divisor = std::gcd(divisor, factor);
  for (auto& [unknown, factor] : terms) factor /= divisor;
  constant = zr::floor_divide(constant, divisor);
  if (const auto known = rows_.find(terms); known != rows_.end()) {
    known->second = std::min(known->second, constant);
  } else if (rows_.size() < kMostRows) {
    rows_.emplace(std::move(terms), constant);
  }
}

void Inequalities::eliminate_one(int unknown) {
  std::vector<Row> lower;
  std::vector<Row> upper;
  for (auto row = rows_.begin(); row != rows_.end();) {
    const std::int64_t factor = factor_of(row->first, unknown);
    if (factor == 0) {
      ++row;
      continue;
    }
    auto node = rows_.extract(row++);
    (factor > 0 ? lower : upper).emplace_back(std::move(node.key()), node.mapped());
  }
  for (const Row& a : lower) {
    for (const Row& b : upper) {
      if (std::optional<Row> row = combination(a, -factor_of(b.first, unknown), b, factor_of(a.first, unknown)))
        add(std::move(row->first), row->second);
    }
  }
}

void Inequalities::eliminate(std::vector<int> unknowns) {
  std::vector<std::pair<int, int>> uses;
  while (!unknowns.empty() && !is_false_) {
    uses.assign(static_cast<std::size_t>(std::ranges::max(unknowns)) + 1, {});
    for (const auto& [terms, constant] : rows_) {
      for (const auto& [unknown, factor] : terms) {
        const auto index = static_cast<std::size_t>(unknown);
        if (index < uses.size()) ++(factor > 0 ? uses[index].first : uses[index].second);
      }
    }
    const auto growth = [&](int unknown) {
      const auto [lower, upper] = uses[static_cast<std::size_t>(unknown)];
      return lower * upper - lower - upper;
    };
    const auto cheapest = std::ranges::min_element(unknowns, {}, growth);
    eliminate_one(*cheapest);
    unknowns.erase(cheapest);
  }
}

bool Inequalities::is_contradictory() const {
  std::vector<int> unknowns;
  for (const auto& [terms, constant] : rows_) {
    for (const auto& [unknown, factor] : terms) unknowns.push_back(unknown);
  }
  sort_distinct(unknowns);
  Inequalities rest = *this;
  rest.eliminate(std::move(unknowns));
  return rest.is_false_;
}

}  // namespace zermelo::analysis
