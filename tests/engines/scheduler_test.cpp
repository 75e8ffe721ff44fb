#include <gmock/gmock.h>

#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

struct Race {
  const char* name;
  std::string rules;
  std::vector<compile::ParamSetting> params;
  std::string position = {};
};

constexpr std::uint64_t kFirstShare = 1 << 14;

const std::vector<Race>& races() {
  static const std::vector<Race> all{
      {"ShortAndWide", bundled("connect"), {{"rows", "4"}, {"cols", "5"}, {"k", "3"}}},
      {"Scoring", bundled("kalah"), {{"pits", "4"}, {"seeds", "2"}}},
      {"LongAndNarrow", "state n: int\nmove take(k in [1, 3 + turn, 7]) if k <= n: n -= k\n", {}, "30000"},
      {"PartizanSum", "state n: int\nmove take(k in [1 + turn, 4]) if k <= n: n -= k\n", {}, "30 + 41 + 52 + 23 + 37"},
      {"Impartial", bundled("wythoff"), {}, "60 90"},
      {"HugeWithAQuickEnd",
       "state n: int\nlose if n == 47\nmove add(k in [1, 5 + turn, 23]): n += k\nmove double: n = (2 * n + 1) % "
       "10**15\n",
       {},
       "23"},
  };
  return all;
}

struct Finish {
  Outcome outcome;
  std::uint64_t work;
};

/// Nothing if it takes more than `most` work.
std::optional<Finish> run_race(const Race& race, std::optional<Method> only, std::uint64_t most) {
  Loaded loaded(race.rules, {.params = race.params, .compiling = compile::Compiling::Never}, {},
                {.use_symmetry = false, .first_share = kFirstShare, .only_method = only});
  Outcome outcome{};
  const auto solve = [&] { outcome = loaded.solver.result(loaded.position(race.position)).outcome; };
  if (only && !loaded.budget.attempt({.work = most, .memory = 1 << 30, .seconds = 1e6}, solve)) return std::nullopt;
  if (!only) solve();
  return Finish{outcome, loaded.solver.solved().meter().total()};
}

class Scheduling : public testing::TestWithParam<Race> {};

TEST_P(Scheduling, TakesAtMostThreeTimesTheWorkOfTheBestMethodAlone) {
  const Finish scheduled = run_race(GetParam(), {}, 0).value();
  int finished = 0;
  for (const Method method : {Method::Theory, Method::Exhaustive, Method::AlphaBeta, Method::ShortSearch}) {
    const std::optional<Finish> alone = run_race(GetParam(), method, 1 << 22);
    if (!alone) continue;
    ++finished;
    EXPECT_EQ(alone->outcome, scheduled.outcome);
    EXPECT_LE(scheduled.work, 3 * alone->work + 2 * kFirstShare + kFirstShare / 8)
        << "method " << static_cast<int>(method);
  }
  EXPECT_GT(finished, 0);
}

INSTANTIATE_TEST_SUITE_P(Games, Scheduling, testing::ValuesIn(races()),
                         [](const auto& entry) { return entry.param.name; });

TEST(Scheduler, FillsNoHugeBoxWhereASearchNeedsLittleOfIt) {
  // An odd number is taken whole; a power of 2 must become odd; twice an odd prime leaves that prime or 2.
  Loaded loaded(
      "state n: int\nmove divide(d in divisors(n)) if d > 1 and d % 2 == 1: n //= d\nmove less if n > 1: n -= 1\n",
      {.work_before_kernels = 0});
  EXPECT_EQ(loaded.solver.outcome(loaded.position("999999999")).outcome, Outcome::Win);
  EXPECT_EQ(loaded.solver.outcome(loaded.position("536870912")).outcome, Outcome::Lose);
  EXPECT_EQ(loaded.solver.outcome(loaded.position("999999986")).outcome, Outcome::Lose);
  EXPECT_EQ(loaded.solver.outcome(loaded.position("1024")).outcome, Outcome::Lose);
  EXPECT_LT(loaded.budget.memory_peak(), 32 << 20);
}

TEST(Scheduler, SplitsALargeSumBeforeItIsExpanded) {
  // A heap is worth its size modulo 4, and those of 1 to 30,001 come to 1.
  const Files files;
  files.write("g.game",
              "state h: bag of int\nmove take(x in h, k in 1..3) if k <= x: h.replace(x, x - k)\n"
              "main: print(grundy(list(range(1, 30002))))\n");
  EXPECT_EQ(zermelo({"run", files.file("g.game"), "--memory", "400M"}).out, "1\n");
}

}  // namespace
}  // namespace zermelo::test
