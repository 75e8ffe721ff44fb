#include <gmock/gmock.h>

#include "engines/kernels/shapes.hpp"
#include "support/game_graph.hpp"
#include "support/loaded.hpp"
#include "support/naive_solver.hpp"

namespace zermelo::test {
namespace {

/// Asks for each value by itself, and for all at once.
void expect_values(Loaded& loaded, const Position& position, const Value& expected) {
  const Traits& traits = loaded.game->traits();
  const auto ask = [&](Query query) { return loaded.solver.ask(query, position.parts[0]); };
  if (traits.scoring && !expected.margin) {
    EXPECT_THAT([&] { ask(Query::Margin); }, testing::ThrowsMessage<Error>(testing::HasSubstr("has a cycle")));
    return;
  }
  EXPECT_EQ(ask(Query::Outcome), static_cast<int>(expected.outcome));
  EXPECT_EQ(ask(traits.scoring ? Query::Margin : Query::Distance),
            traits.scoring ? expected.margin : expected.distance);
  const std::optional<std::int64_t> grundy = traits.why_no_grundy.empty() ? expected.grundy : std::nullopt;
  if (grundy) {
    EXPECT_EQ(ask(Query::Grundy), grundy);
  } else {
    EXPECT_THROW(ask(Query::Grundy), Error);
  }
  const std::optional<std::int64_t> distance = traits.splits && grundy ? std::nullopt : expected.distance;
  EXPECT_EQ(loaded.solver.value(position), (Value{expected.outcome, distance, grundy, expected.margin}));
}

/// A value that needs every position must not be given, and the fault must be told in the user's terms.
void expect_fault(Loaded& loaded, const Position& position) {
  const Traits& traits = loaded.game->traits();
  try {
    loaded.solver.ask(traits.scoring                 ? Query::Margin
                      : traits.why_no_grundy.empty() ? Query::Grundy
                                                     : Query::Distance,
                      position);
    ADD_FAILURE() << "the fault was not met";
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), testing::AnyOf(testing::HasSubstr("\n  position: "), testing::HasSubstr("cycle")));
  }
}

/// With the analyses and kernels from the start; with kernels alone; and by a naive solver. Returns how many positions
/// had values.
int compare_three_ways(const RandomGame& game) {
  SCOPED_TRACE(game.rules);
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  Loaded analysed(game.rules, {.work_before_kernels = 0});
  Loaded plain(game.rules,
               {.uses_analyses = false, .work_before_kernels = game.rules.size() % 4 == 0 ? 0 : UINT64_MAX / 2});
  int solved = 0;
  for (const std::string& text : game.positions) {
    SCOPED_TRACE(text);
    const Position position = plain.position(text);
    std::optional<Graph> graph;
    try {
      graph = graph_of(*plain.game, position, plain.budget);
    } catch (const Error& error) {
      EXPECT_TRUE(error.mark()) << error.what();
    }
    for (Loaded* loaded : {&analysed, &plain}) {
      SCOPED_TRACE(loaded == &plain ? "without the analyses" : "with the analyses");
      graph ? expect_values(*loaded, position, NaiveSolver(*graph, {{0}, 0}).root_value())
            : expect_fault(*loaded, position);
    }
    solved += graph ? 1 : 0;
  }
  return solved;
}

class Shapes : public testing::TestWithParam<RuleShape> {
 protected:
  static void compare(unsigned first_seed, unsigned end_seed) {
    for (unsigned seed = first_seed; seed < end_seed && !HasFailure(); ++seed) {
      const RandomGame game = random_game(GetParam(), seed % 3 == 1, seed);
      EXPECT_GT(compare_three_ways(game), 0) << "seed " << seed << "\n" << game.rules;
    }
  }
};

TEST_P(Shapes, TheAnalysisFiresOnTheShapeAndNotOnNearMisses) {
  int misses = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomGame game = random_game(GetParam(), seed % 2 == 1, seed);
    misses += game.is_near_miss ? 1 : 0;
    EXPECT_EQ(Loaded(game.rules).model.analysis().findings.has(GetParam().topic), !game.is_near_miss) << game.rules;
  }
  EXPECT_GT(misses, 10);
}

TEST_P(Shapes, ValuesEqualTheNaiveSolvers) { compare(0, 2); }
TEST_P(Shapes, SlowValuesEqualTheNaiveSolvers) { compare(2, 6); }

INSTANTIATE_TEST_SUITE_P(Random, Shapes, testing::ValuesIn(rule_shapes()),
                         [](const auto& entry) { return entry.param.name; });

class GamesOfNumbers : public testing::TestWithParam<unsigned> {};

TEST_P(GamesOfNumbers, ValuesEqualTheNaiveSolvers) {
  constexpr unsigned kGames = 4;
  int solved = 0;
  for (unsigned game = 0; game < kGames && !HasFailure(); ++game)
    solved += compare_three_ways(random_game_of_numbers(GetParam() * kGames + game));
  EXPECT_GT(solved, 0);
}

INSTANTIATE_TEST_SUITE_P(Quick, GamesOfNumbers, testing::Range(0U, 2U));
INSTANTIATE_TEST_SUITE_P(Slow, GamesOfNumbers, testing::Range(2U, 10U));

}  // namespace
}  // namespace zermelo::test
