#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "engines/kernels/board_games.hpp"
#include "support/game_graph.hpp"
#include "support/loaded.hpp"
#include "support/naive_solver.hpp"

namespace zermelo::test {
namespace {

/// Tokens slide along the edges of a graph, so play has cycles. The graph is a ring with chords, and for odd seeds one
/// vertex has a rule of its own, which spoils some of the graph's automorphisms.
std::string random_sliding(unsigned seed) {
  std::mt19937 random(seed);
  const unsigned size = 6 + random() % 3;
  const unsigned chord = 2 + random() % 2;
  const std::string flaw = seed % 2 == 0 ? "True" : fmt::format("b != {} or board[a - 1] == 0", random() % size);
  return fmt::format(R"(
const n = {0}
state board: list[n] of 0..2 = [1, 1, 2, 0, 2] + [0] * (n - 5)
lose if any(board[v] == 1 + turn and board[v - 1] == board[(v + 1) % n] == 2 - turn for v in range(n))
move slide(a in range(n), b in range(n)) if (a - b) % n in [1, n - 1, {1}, n - {1}]:
    require board[a] == 1 + turn and board[b] == 0
    require {2}
    board[a], board[b] = 0, 1 + turn
)",
                     size, chord, flaw);
}

std::vector<Key> reachable(Loaded& loaded) {
  std::vector<Key> keys{loaded.position().parts[0]};
  std::set<Key> seen{keys[0]};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Expansion moves(loaded.budget);
    loaded.game->expand(keys[i].data(), 1, moves);
    for (const Edge edge : loaded.game->edges(moves, 0))
      if (seen.insert(edge.child().copy()).second) keys.push_back(edge.child().copy());
  }
  return keys;
}

/// The children with their points, or else how the game ends.
using Behaviour = std::pair<std::set<std::tuple<Key, std::int64_t, bool>>, std::int64_t>;

Behaviour behaviour_of(const Game& game, const Expansion& moves, std::size_t node) {
  Behaviour all;
  for (const Edge edge : game.edges(moves, node)) all.first.emplace(edge.child().copy(), edge.points, edge.again);
  if (all.first.empty()) all.second = moves.nodes[node].result;
  return all;
}

void expect_the_moves_as_written(const std::string& rules) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  Loaded as_written(rules, {.compiling = compile::Compiling::Never});
  Loaded loaded(rules, {.compiling = compile::Compiling::Always, .work_before_kernels = 0});
  ASSERT_NE(loaded.model.search_modules().for_moves(), nullptr);
  const std::unique_ptr<Ruleset> quick = loaded.game->for_bulk();
  for (const Key& key : reachable(as_written)) {
    Key batch = key;
    batch.insert(batch.end(), key.begin(), key.end());
    Expansion expected(loaded.budget);
    Expansion found(loaded.budget);
    as_written.game->expand(key.data(), 1, expected);
    quick->expand(batch.data(), 2, found);
    ASSERT_EQ(behaviour_of(*quick, found, 1), behaviour_of(*as_written.game, expected, 0)) << quick->describe(key);
  }
}

class RandomWholeBoards : public testing::TestWithParam<unsigned> {};

TEST_P(RandomWholeBoards, HaveTheirMovesOnBitboards) {
  expect_the_moves_as_written(GetParam() % 2 == 0 ? random_capturing(GetParam()) : random_turning(GetParam()));
  expect_the_moves_as_written(random_sliding(GetParam()));
}

TEST_P(RandomWholeBoards, KeepTheirValuesUnderTheSymmetriesThatAreFound) {
  Loaded loaded(random_sliding(GetParam()), {.compiling = compile::Compiling::Never});
  if (GetParam() % 2 == 0) {
    ASSERT_NE(loaded.game->with_found_symmetries(false), nullptr);
  }
  SolvedValues values(*loaded.game, {}, loaded.budget, nullptr);
  values.solve_all_under(loaded.position());
  const std::vector<Key> keys = reachable(loaded);
  for (std::size_t i = 0; i < keys.size(); i += 1 + keys.size() / 20) {
    const Position position = loaded.position(loaded.game->describe(keys[i]));
    const Graph graph = graph_of(*loaded.game, position, loaded.budget);
    const Value expected = NaiveSolver(graph, {{0}, position.turn}).root_value();
    const Value found = values.look_up(position).value_or(Value{});
    ASSERT_EQ(std::pair(found.outcome, found.distance), std::pair(expected.outcome, expected.distance))
        << loaded.game->describe(keys[i]);
  }
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomWholeBoards, testing::Range(0U, 2U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomWholeBoards, testing::Range(2U, 6U));

/// Sim on four points, whose symmetries are the 24 permutations of the points.
TEST(FoundSymmetries, AreTheAutomorphismsOfABoardThatIsNoGrid) {
  Loaded loaded(R"(
const edges = [(a, b) for a, b in combinations(range(4), 2)]
const triangles = [(edges.index((a, b)), edges.index((a, c)), edges.index((b, c))) for a, b, c in combinations(range(4), 3)]
state colour: list[6] of 0..2 = 0
win if any(colour[x] == colour[y] == colour[z] == 2 - turn for x, y, z in triangles)
stuck draws
move join(e in range(6)) if colour[e] == 0: colour[e] = turn + 1
)");
  const compile::SearchModules::Board* board = loaded.model.search_modules().board();
  ASSERT_NE(board, nullptr);
  EXPECT_EQ(board->symmetries.group.size() + 1, 24U);
}

}  // namespace
}  // namespace zermelo::test
