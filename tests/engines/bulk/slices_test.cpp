#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "base/workers.hpp"
#include "engines/bulk/sliced_solution.hpp"
#include "support/game_graph.hpp"
#include "support/loaded.hpp"
#include "support/naive_solver.hpp"

namespace zermelo::test {
namespace {

/// Each move changes one of two hands, by an amount that depends a little on the other.
std::string two_hands(unsigned seed, const std::string& more = "") {
  std::mt19937 random(seed);
  const unsigned stride = 1 + random() % 5;
  const unsigned kinds = 2 + random() % 3;
  return fmt::format(R"(
state a: list[2] of 0..4 = 3
state b: list[2] of 0..4 = 2
lose if {0} == [0, 0]
draw if {0} == [4, 4] and {1}[0] == 1
win if {1}[0] * {1}[1] == 12
move add(i in 0..1, k in 1..2) if ({0}[i] + k + {1}[1]) % {3}:
    {0}[i] = ({0}[i] + k * {2} + {1}[0]) % 5
    {4}
{5})",
                     seed % 2 == 0 ? "a" : "b", seed % 2 == 0 ? "b" : "a", stride, kinds,
                     seed % 4 < 2 ? "a, b = b, a" : "pass", more);
}

TEST(BulkSlices, EqualTheNaiveSolver) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Loaded loaded(two_hands(seed), {}, {.threads = 1 + seed % 3});
    const auto solution = bulk::SlicedSolution::solve(*loaded.game, loaded.budget);
    ASSERT_NE(solution, nullptr) << seed;
    EXPECT_EQ(solution->totals(), loaded.solver.totals({}, true)) << seed;
    Buffer<Word> keys(loaded.budget);
    loaded.game->numbering()->unrank(0, 625, keys);
    for (std::size_t i = seed; i < keys.size(); i += 23) {
      const Graph graph = graph_of(*loaded.game, {{{keys[i]}}}, loaded.budget);
      const Value expected = NaiveSolver(graph, {{0}, 0}).root_value();
      EXPECT_EQ(solution->value(KeyView(&keys[i])), (Value{expected.outcome, expected.distance})) << seed;
    }
  }
}

TEST(BulkSlices, OneMoveThatChangesBothFieldsRulesThemOut) {
  Loaded loaded(two_hands(0, "move reset if a == [1, 3] and b == [4, 2]: a, b = [1, 1], [2, 2]\n"));
  EXPECT_NE(bulk::Slices::guess(*loaded.game, loaded.budget), nullptr);
  EXPECT_EQ(bulk::SlicedSolution::solve(*loaded.game, loaded.budget), nullptr);
}

}  // namespace
}  // namespace zermelo::test
