#include <gmock/gmock.h>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

constexpr std::int64_t kChain = 10'000'000;

TEST(DeepGames, GrundyValuesOfAChainOfTenMillion) {
  Loaded chain("state n: int\nmove step if n > 0: n -= 1\n");
  const Value value = chain.solver.value(chain.position("10_000_001"));
  EXPECT_EQ(value.grundy, 1);
  EXPECT_EQ(value.distance, kChain + 1);
}

TEST(DeepGames, RetrogradeAnalysisOfAChainOfTenMillion) {
  // Waiting gives the game cycles, and only the winner is allowed to.
  Loaded chain("state n: int\nmove step if n > 0: n -= 1\nmove wait if n % 2 == 1: pass\n");
  const Value value = chain.solver.value(chain.position("10**7"));
  EXPECT_EQ(value.outcome, Outcome::Lose);
  EXPECT_EQ(value.distance, kChain);
}

TEST(DeepGames, MinimaxOfAChainOfTenMillion) {
  Loaded chain("state n: int\nmove step if n > 0:\n  score n\n  n -= 1\n");
  EXPECT_EQ(chain.solver.ask(Query::Margin, chain.position("10**7")), kChain / 2);
}

TEST(DeepGames, ADeepAndWideGameNeedsLittleMemory) {
  // Keeping every move of the path would take 12,000^2 / 2 words.
  Loaded heap("state n: int\nmove leave(k in range(n)): n = k\n", {}, {.memory = 32 << 20});
  EXPECT_EQ(heap.solver.ask(Query::Grundy, heap.position("12000")), 12000);
}

TEST(DeepGames, ALongScoringCycleIsShownByItsEnds) {
  Loaded ring("state n: int = 0\nmove step:\n  score 1\n  n = (n + 1) % 1000\n");
  EXPECT_THAT(
      [&] { ring.solver.value(ring.position()); },
      testing::ThrowsMessage<Error>(testing::ContainsRegex("cycle: 0 -> 1 -> .* -> \\.\\.\\. -> .* -> 999 -> 0")));
}

TEST(DeepGames, AFaultLeavesTheSolverUsable) {
  Loaded game("state n: int\nmove step if n > 0: n -= 1 + 0 // (n - 50)\n");
  EXPECT_THROW(game.solver.value(game.position("80")), Error);
  EXPECT_THROW(game.solver.value(game.position("70")), Error);
  EXPECT_EQ(game.solver.ask(Query::Distance, game.position("49")), 49);
}

}  // namespace
}  // namespace zermelo::test
