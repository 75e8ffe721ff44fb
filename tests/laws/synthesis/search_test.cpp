#include "laws/synthesis/search.hpp"

#include <gmock/gmock.h>

#include <random>

namespace zermelo::test {
namespace {

ValueTable sequence(Query query, int count, const std::function<std::int64_t(int)>& value) {
  ValueTable table{{"n"}, query};
  for (int n = 0; n < count; ++n) table.add(std::vector<Datum>{n}, value(n));
  return table;
}

/// Fair and skewed outcomes, and small numbers, from 30 to 330 of them.
int laws_in_noise(unsigned first_seed, unsigned seeds, int effort) {
  int offered = 0;
  for (unsigned seed = first_seed; seed < first_seed + seeds; ++seed) {
    std::mt19937 random(seed);
    const unsigned kind = seed % 4;
    const int count = static_cast<int>((kind == 1 ? 80 : 30) + random() % 250 / (1 + seed % 5));
    const ValueTable table = sequence(kind == 3 ? Query::Grundy : Query::Outcome, count, [&](int) {
      const auto draw = static_cast<std::int64_t>(random() % 60);
      return kind == 0 ? draw % 2 * 2 - 1 : kind == 1 ? (draw < 12 ? -1 : 1) : kind == 2 ? draw % 3 - 1 : draw % 5;
    });
    Budget budget;
    for (const laws::Fit& law : laws::find_laws(table, {nullptr, effort}, budget).laws)
      ADD_FAILURE() << ++offered << ": seed " << seed << ": " << law.formula.text;
  }
  return offered;
}

TEST(Laws, NoneIsOfferedForNoiseAtAGlance) { EXPECT_EQ(laws_in_noise(1000, 24, 1), 0); }

class SlowNoise : public testing::TestWithParam<unsigned> {};
TEST_P(SlowNoise, NoLawIsOffered) { EXPECT_EQ(laws_in_noise(50 * GetParam(), 50, 3), 0); }
INSTANTIATE_TEST_SUITE_P(TwoHundredSequences, SlowNoise, testing::Range(0U, 4U));

TEST(Laws, RandomPeriodsWithStepsAndExceptionsExtrapolate) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::int64_t> residues(2 + random() % 20);
    for (std::int64_t& value : residues) value = static_cast<std::int64_t>(random() % 6);
    const auto period = static_cast<int>(residues.size());
    const int step = static_cast<int>(seed % 3) * 7;
    const int exception = static_cast<int>(random() % 30);
    const auto value = [&](int n) {
      return n == exception ? 9 : residues[static_cast<std::size_t>(n % period)] + std::int64_t{n / period} * step;
    };
    Budget budget;
    const laws::Findings findings = laws::find_laws(sequence(Query::Grundy, 200, value), {nullptr, 1}, budget);
    ASSERT_FALSE(findings.laws.empty()) << seed;
    for (const int n : {exception, 5000, 5001, 123457})
      EXPECT_EQ(findings.laws[0].formula.at(std::vector<Datum>{n}), value(n)) << findings.laws[0].formula.text;
  }
}

TEST(Laws, ALateFlawLeavesANearMiss) {
  Budget budget;
  const laws::Findings findings = laws::find_laws(
      sequence(Query::Outcome, 100, [](int n) { return n % 3 == 0 || n == 97 ? -1 : 1; }), {nullptr, 1}, budget);
  EXPECT_TRUE(findings.laws.empty());
  ASSERT_TRUE(findings.near_miss);
  EXPECT_EQ(findings.near_miss->formula.text, "LOSE if n % 3 == 0 else WIN");
  EXPECT_EQ(findings.near_miss->misses, 1);
}

}  // namespace

}  // namespace zermelo::test
