#include "engines/heaps/sequence.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>
#include <random>

#include "base/simd/loops.hpp"
#include "base/text.hpp"
#include "base/workers.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using Values = std::vector<std::uint32_t>;

/// From the definition. No digits stands for Grundy's game.
Values naive_values(const std::vector<std::int64_t>& digits, std::size_t count) {
  Values values;
  std::vector<std::size_t> reached(1 << 16, SIZE_MAX);
  for (std::size_t n = 0; n < count; ++n) {
    for (std::size_t a = 1; digits.empty() && 2 * a < n; ++a) reached[values[a] ^ values[n - a]] = n;
    for (std::size_t k = 0; k < digits.size() && k <= n; ++k) {
      if (k > 0 && (digits[k] & (k == n ? 1 : 2)) != 0) reached[values[n - k]] = n;
      for (std::size_t a = 1; (digits[k] & 4) != 0 && 2 * a <= n - k; ++a) reached[values[a] ^ values[n - k - a]] = n;
    }
    values.push_back(static_cast<std::uint32_t>(std::ranges::find_if(reached, [&](std::size_t by) { return by != n; }) -
                                                reached.begin()));
  }
  return values;
}

std::vector<std::int64_t> digits_of(const std::string& code) {
  std::vector<std::int64_t> digits;
  for (const char digit : code) {
    if (digit != '.') digits.push_back(digit - '0');
  }
  return digits;
}

std::string random_code(std::mt19937& random) {
  std::string code = random() % 5 == 0 ? "4." : "0.";
  for (std::size_t length = 1 + random() % 4; length > 0; --length) code += static_cast<char>('0' + random() % 8);
  return code;
}

void expect_naive(const std::string& code, std::size_t count) {
  const std::vector<std::int64_t> digits = digits_of(code);
  const HeapRule rule = code.empty() ? HeapRule::unequal_split() : HeapRule::octal(digits);
  const Values expected = naive_values(digits, count);
  simd::loops_for(UINT32_MAX);
  unsigned run = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const unsigned threads : {1U, 2U, 3U}) {
      Budget budget({.threads = threads});
      heaps::Values values(budget);
      if (++run % 2 == 0) values.widen();
      heaps::Extender(rule, values, budget).extend(count);
      std::size_t same = 0;
      while (same < count && values[same] == expected[same]) ++same;
      EXPECT_EQ(same, count) << code << " on " << hwy::TargetName(target) << " with " << threads;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TunedPath, EqualsANaiveMexOnRandomCodes) {
  std::mt19937 random(4);
  for (int i = 0; i < 12; ++i) expect_naive(random_code(random), 7000);
}

TEST(TunedPath, EqualsANaiveMexWhereRareHeapsComeLate) {
  for (const char* code : {"0.16", "0.104", "0.454", "0.106"}) expect_naive(code, 17000);
}

TEST(SlowTunedPath, EqualsANaiveMexOnLongRuns) {
  for (const char* code : {"", "0.6", "0.127", "0.376", "0.007"}) expect_naive(code, 60000);
  std::mt19937 random(5);
  for (int i = 0; i < 60; ++i) expect_naive(random_code(random), 20000);
}

TEST(TunedPath, ValuesWidenInsteadOfWrapping) {
  // Nim with at most 65,537 taken, resumed just before its values pass two bytes.
  std::vector<std::int64_t> takes(65'537);
  std::iota(takes.begin(), takes.end(), 1);
  Budget budget;
  heaps::Sequence sequence(HeapRule::subtraction(takes), budget);
  for (std::uint32_t heap = 0; heap < 65'530; ++heap) sequence.values().push_back(heap);
  sequence.advance_to(65'545);
  for (std::uint32_t heap = 0; heap < 65'545; ++heap) ASSERT_EQ(sequence.grundy(heap), heap % 65'538);
}

void expect_published_periods(std::uint64_t shortest, std::uint64_t longest) {
  int checked = 0;
  for (const std::string& line : split(contents(source_path("tests/engines/heaps/octal.tsv")), '\n')) {
    const std::vector<std::string> cells = split(line, '\t');
    if (cells.size() < 3 || cells[0] == "code" || std::stoull(cells[1]) < shortest || std::stoull(cells[1]) >= longest)
      continue;
    Budget budget;
    heaps::Sequence sequence(HeapRule::octal(digits_of(cells[0])), budget);
    sequence.advance_to(UINT64_MAX);
    EXPECT_EQ(sequence.period()->preperiod, std::stoull(cells[1])) << cells[0];
    EXPECT_EQ(sequence.period()->period, std::stoull(cells[2])) << cells[0];
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

TEST(Periods, EqualThePublishedOnes) { expect_published_periods(0, 1'000'000); }
TEST(SlowPeriods, EqualThePublishedOnes) { expect_published_periods(1'000'000, 1'000'000'000); }

TEST(Periods, OfSubtractionGamesAreLeastAndHoldFarOn) {
  std::mt19937 random(9);
  for (int i = 0; i < 200; ++i) {
    std::vector<std::int64_t> digits(2 + random() % 25);
    for (int k = 0; k < 3; ++k) digits[1 + random() % (digits.size() - 1)] = 3;
    std::vector<std::int64_t> takes;
    for (std::size_t k = 0; k < digits.size(); ++k)
      takes.insert(takes.end(), digits[k] != 0 ? 1 : 0, static_cast<std::int64_t>(k));
    const Values expected = naive_values(digits, 5000);
    Budget budget;
    heaps::Sequence sequence(HeapRule::subtraction(takes), budget);
    sequence.advance_to(UINT64_MAX);
    const auto holds = [&](std::ptrdiff_t period, std::ptrdiff_t from) {
      return std::equal(expected.begin() + from + period, expected.end(), expected.begin() + from);
    };
    const auto period = static_cast<std::ptrdiff_t>(sequence.period()->period);
    const auto preperiod = static_cast<std::ptrdiff_t>(sequence.period()->preperiod);
    EXPECT_TRUE(holds(period, preperiod) && (preperiod == 0 || !holds(period, preperiod - 1)));
    for (std::ptrdiff_t shorter = 1; shorter < period; ++shorter) EXPECT_FALSE(holds(shorter, 2500));
    EXPECT_EQ(sequence.grundy(4999), expected[4999]);
  }
}

}  // namespace

}  // namespace zermelo::test
