#include <gmock/gmock.h>

#include "engines/best_moves.hpp"
#include "engines/cgt/printing.hpp"
#include "support/loaded.hpp"
#include "support/naive_solver.hpp"

namespace zermelo::test {
namespace {

void for_each_sum(const GraphKind& kind, const std::function<void(Solver&, const Position&, const Value&)>& check) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Graph graph = random_graph(kind, seed);
    GraphGame game(graph);
    Budget budget;
    Solver solver(game, {.first_share = 4}, budget);
    std::mt19937 random(seed);
    for (std::size_t round = 0; round < 8; ++round) {
      std::vector<int> parts(1 + round % 2);
      for (int& part : parts) part = static_cast<int>(random() % graph.vertices.size());
      const Position position = game.position_of(parts, kind.partizan ? static_cast<int>(round / 4) : 0);
      SCOPED_TRACE("seed " + std::to_string(seed) + ", position " + position_text(game, position));
      solver.solved().meter().allow_any();
      check(solver, position, NaiveSolver(graph, {parts, position.turn}).root_value());
    }
  }
}

TEST(Theories, PartsValuesGiveTheOutcomeOfASum) {
  for (const GraphKind& kind : {GraphKind{.splits = true, .partizan = true, .size = 10},
                                GraphKind{.cycles = true, .size = 14}, GraphKind{.stuck = Outcome::Win, .size = 8}}) {
    for_each_sum(kind, [](Solver& solver, const Position& position, const Value& expected) {
      EXPECT_EQ(solver.solved().theories().outcome(position).outcome, expected.outcome);
    });
  }
}

TEST(Theories, BestPlayEndsAWonSumWithCycles) {
  for_each_sum({.cycles = true, .size = 14}, [](Solver& solver, const Position& position, const Value& expected) {
    if (expected.outcome != Outcome::Win) return;
    EXPECT_EQ(best_line(solver, position, 1000).end, Line::End::GameOver);
  });
}

/// The winner makes the move that is named, and the loser tries every reply. No line may come back to itself.
bool ends_against_any_defence(Solver& solver, const Position& position, std::map<std::vector<Key>, bool>& has_ended) {
  if (const auto [known, is_new] = has_ended.try_emplace(position.parts, false); !is_new) return known->second;
  const std::vector<RatedMove> best = optimal_moves(solver, position, 1);
  if (best.empty()) return false;
  return has_ended[position.parts] = std::ranges::all_of(
             moves_of(solver.rules(), best[0].move.after, solver.budget()),
             [&](const Move& reply) { return ends_against_any_defence(solver, reply.after, has_ended); });
}

TEST(Theories, TheBestMoveOfAPartizanSumWithCyclesBringsTheWinNearer) {
  int loopy_wins = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Graph graph = random_graph({.cycles = true, .partizan = true, .size = 8}, seed);
    GraphGame game(graph);
    Budget budget;
    Solver solver(game, {.only_method = Method::Theory}, budget);
    for (int vertex = 0; vertex < 8; ++vertex) {
      const std::vector parts{vertex, static_cast<int>(seed % 8)};
      if (NaiveSolver(graph, {parts, 0}).root_value().outcome != Outcome::Win) continue;
      std::map<std::vector<Key>, bool> has_ended;
      EXPECT_TRUE(ends_against_any_defence(solver, game.position_of(parts, 0), has_ended)) << seed << " " << vertex;
      loopy_wins += solver.solved().theories().has_loopy_forms() ? 1 : 0;
    }
  }
  EXPECT_GT(loopy_wins, 50);
}

TEST(Theories, SmithValuesOfAGameThatSplitsAgreeWithItsBags) {
  const std::string rules =
      "state n: int\nmove take(k in 1..2) if k <= n: n -= k\nmove swap if n in [4, 7]: n = 11 - n\n"
      "move stay if n == 10: pass\nmove cut if n in [9, 12, 14]: split n - 5, 4\n";
  Loaded by_parts(rules);
  Loaded by_search(rules);
  for (int a = 0; a < 16; ++a) {
    for (int b = 0; b <= a; ++b) {
      const Position sum = by_parts.position(std::to_string(a) + " + " + std::to_string(b));
      EXPECT_EQ(by_parts.solver.smith(sum).outcome(), by_search.solver.solved().by_minimax(sum).outcome)
          << a << " + " << b;
    }
  }
}

/// Play is cut off after so many moves, and then counts as `unfinished` for player 0.
std::vector<std::array<std::int64_t, 2>> margins_after(const Graph& graph, int moves, std::int64_t unfinished) {
  std::vector<std::array<std::int64_t, 2>> margins(graph.vertices.size(), {unfinished, -unfinished});
  for (int round = 0; round < moves * (unfinished == 0 ? 4 : 1); ++round) {
    // Each group is played out afresh once the earlier ones are settled, or points could be taken just at the cut-off.
    if (round % moves == 0)
      std::fill(margins.begin() + std::ptrdiff_t{4} * (round / moves), margins.end(),
                std::array{unfinished, -unfinished});
    const auto later = margins;
    for (std::size_t v = 0; v < 2 * margins.size(); ++v) {
      const Graph::Vertex& vertex = graph.vertices[v / 2];
      std::int64_t& best = margins[v / 2][v % 2] = vertex.moves[v % 2].empty() ? vertex.result : INT64_MIN;
      for (const GraphMove& move : vertex.moves[v % 2]) {
        const auto& child = later[static_cast<std::size_t>(move.parts[0])];
        best = std::max(best, move.points + (move.again ? child[v % 2] : -child[1 - v % 2]));
      }
    }
  }
  return margins;
}

/// Without a favoured player, only moves that leave a group of four vertices for an earlier one may score.
Graph endless_graph(std::optional<int> favoured, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); };
  Graph graph{.traits = {.partizan = true,
                         .scoring = true,
                         .moves_again = true,
                         .why_no_sums = "'final'",
                         .why_no_grundy = "it scores",
                         .may_be_endless = true,
                         .favoured = favoured}};
  for (int v = 0; v < 16; ++v) {
    Graph::Vertex& vertex = graph.vertices.emplace_back(Graph::Vertex{.result = below(9) - 4});
    for (int turn = 0; turn < 2; ++turn) {
      for (int count = below(4); count > 0; --count) {
        const int child = below(favoured ? 16 : v / 4 * 4 + 4);
        const int points = favoured ? below(4) * (turn == favoured ? 1 : -1) : child / 4 < v / 4 ? below(9) - 4 : 0;
        vertex.moves[static_cast<std::size_t>(turn)].push_back({{child}, points, below(4) == 0});
      }
    }
  }
  return graph;
}

TEST(EndlessPlay, MarginsAreTheLimitOfLongerAndLongerGames) {
  constexpr std::int64_t kHuge = 1'000'000;
  for (unsigned seed = 0; seed < 150; ++seed) {
    const std::optional<int> favoured = seed % 3 == 2 ? std::nullopt : std::optional(seed % 3);
    const Graph graph = endless_graph(favoured, seed);
    const auto expected = margins_after(graph, 300, !favoured ? 0 : favoured == 0 ? kHuge : -kHuge);
    GraphGame game(graph);
    Budget budget;
    Solver solver(game, {}, budget);
    for (int v = 0; v < 32; ++v) {
      const std::int64_t margin = expected[static_cast<std::size_t>(v / 2)][static_cast<std::size_t>(v % 2)];
      const Position position = game.position_of({v / 2}, v % 2);
      EXPECT_EQ(solver.ask(Query::Margin, position), margin > kHuge / 2    ? kInfinity
                                                     : margin < -kHuge / 2 ? -kInfinity
                                                                           : margin)
          << seed;
      if (favoured && std::abs(margin) < kHuge / 2) {
        EXPECT_EQ(best_line(solver, position, 100).end, Line::End::GameOver) << seed;
      }
    }
  }
}

TEST(SearchThreads, CanonicalFormsDoNotDependOnThem) {
  for (const unsigned threads : {1U, 4U}) {
    Loaded loaded(bundled("domineering"), {.params = {{"rows", "4"}, {"cols", "5"}}}, {.threads = threads});
    EXPECT_EQ(cgt::text_of(loaded.solver.calculator(), loaded.solver.form(loaded.position())), "1");
  }
}

}  // namespace
}  // namespace zermelo::test
