#include "engines/heaps/period_proof.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

namespace zermelo::test {
namespace {

/// From the definition.
std::vector<std::uint32_t> values_of_code(const lang::HeapCode& code, std::size_t count) {
  std::vector<std::uint32_t> values;
  std::vector<std::array<std::set<std::uint32_t>, 4>> sums;  // by counters, and by the heaps that they are in
  for (std::size_t n = 0; n < count; ++n) {
    auto& own = sums.emplace_back();
    if (n == 0) own[0] = {0};
    for (std::size_t heaps = 2; heaps < 4; ++heaps) {
      for (std::size_t first = 1; first < n; ++first) {
        for (const std::uint32_t rest : sums[n - first][heaps - 1]) own[heaps].insert(values[first] ^ rest);
      }
    }
    std::set<std::uint32_t> options;
    for (std::size_t k = 0; k <= n && (k < code.digits.size() || code.tail > 0); ++k) {
      const std::size_t digit =
          code.digits[k < code.digits.size() ? k : code.tail + (k - code.tail) % (code.digits.size() - code.tail)];
      for (std::size_t heaps = 0; heaps < 4; ++heaps) {
        if ((digit >> heaps & 1) != 0) options.insert(sums[n - k][heaps].begin(), sums[n - k][heaps].end());
      }
    }
    values.push_back(0);
    while (options.contains(values.back())) ++values.back();
    if (n > 0) own[1] = {values.back()};
  }
  return values;
}

bool is_proved(const lang::HeapCode& code, const std::vector<std::uint32_t>& values, std::size_t period,
               std::size_t preperiod, std::uint64_t saltus) {
  Budget budget;
  heaps::Values held(budget);
  for (const std::uint32_t value : values) held.push_back(value);
  return heaps::holds_for_ever(code, held, {{period, preperiod}, saltus}, budget);
}

// Winning Ways, chapter 4: Nim, Duplicate Nim, Lasker's Nim and Kenyon's 0.3F.
TEST(PeriodProofs, ProveThePublishedSaltuses) {
  using Row = std::tuple<const char*, std::size_t, std::size_t, std::uint64_t>;
  for (const auto& [text, period, preperiod, saltus] :
       {Row{"0.[3]", 1, 0, 1}, Row{"0.[03]", 2, 0, 1}, Row{"4.[3]", 4, 1, 4}, Row{"0.3F", 6, 0, 3}}) {
    const lang::HeapCode code = lang::read_heap_code(text, {});
    const std::vector<std::uint32_t> values = values_of_code(code, 16);
    EXPECT_TRUE(is_proved(code, values, period, preperiod, saltus)) << text;
    EXPECT_FALSE(is_proved(code, values, period, preperiod, saltus + 1)) << text;
  }
}

// Most of these claims hold for a while and then fail.
TEST(PeriodProofs, NeverProveAClaimThatFailsFurtherOn) {
  std::mt19937 random(1);
  int proved = 0;
  int false_claims = 0;
  for (int game = 0; game < 60; ++game) {
    lang::HeapCode code{{0, random() % 16, random() % 16}, random() % 3};
    const std::vector<std::uint32_t> values = values_of_code(code, 70);
    for (std::size_t period = 1; period <= 4; ++period) {
      const std::size_t start = random() % 4;
      if (values[start + period] < values[start]) continue;
      const std::uint32_t saltus = values[start + period] - values[start];
      bool holds = true;
      for (std::size_t n = start; n + period < values.size(); ++n) holds &= values[n + period] == values[n] + saltus;
      const bool is_accepted = is_proved(code, values, period, start, saltus);
      EXPECT_TRUE(holds || !is_accepted) << fmt::format("{} from {}: {}", code.digits, code.tail, period);
      proved += is_accepted ? 1 : 0;
      false_claims += holds ? 0 : 1;
    }
  }
  EXPECT_GT(proved, 10);
  EXPECT_GT(false_claims, 50);
}

}  // namespace
}  // namespace zermelo::test
