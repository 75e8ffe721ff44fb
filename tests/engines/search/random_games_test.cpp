#include <gtest/gtest.h>

#include <set>

#include "engines/best_moves.hpp"
#include "engines/bulk/solution.hpp"
#include "support/naive_solver.hpp"

namespace zermelo::test {
namespace {

struct Case {
  const char* name;
  GraphKind kind;
  int parts = 1;
};

const Case kCases[] = {
    {"Impartial", {}},
    {"ImpartialSums", {.size = 16}, 3},
    {"ImpartialSplits", {.splits = true, .size = 10}, 2},
    {"ImpartialCycles", {.cycles = true}},
    {"SumsWithCycles", {.cycles = true, .size = 10}, 2},
    {"Misere", {.stuck = Outcome::Win}},
    {"MisereSplits", {.splits = true, .stuck = Outcome::Win, .size = 10}, 2},
    {"StuckDrawsSums", {.stuck = Outcome::Draw, .size = 10}, 2},
    {"PartizanEndings", {.partizan = true, .mixed_endings = true}},
    {"PartizanSplits", {.splits = true, .partizan = true, .size = 10}, 2},
    {"CyclesEndingsAndAgain", {.cycles = true, .again = true, .partizan = true, .mixed_endings = true}},
    {"AgainSums", {.again = true, .partizan = true, .size = 12}, 2},
    {"ScoringWithFinalAndAgain", {.scoring = true, .again = true, .partizan = true, .mixed_endings = true}},
    {"ScoringSplits", {.scoring = true, .again = true, .splits = true, .size = 10}, 2},
};

class RandomGames : public testing::TestWithParam<Case> {
 protected:
  /// Calls `check` on several positions of each of 24 games, with one solver a game so that its memory is tested too.
  static void for_each_position(const std::function<void(Solver&, const Position&, const NaiveSolver&)>& check,
                                bool symmetry = true) {
    for (unsigned seed = 0; seed < 24; ++seed) {
      const Graph graph = random_graph(GetParam().kind, seed);
      GraphGame game(graph);
      Budget budget;
      // With a tiny share, pruning and bulk solving take over at once.
      Solver solver(game,
                    {.use_symmetry = symmetry,
                     .first_share = seed % 4 < 2 ? SolverOptions().first_share : 8 + seed,
                     .trusts_symmetry = seed % 3 != 0},
                    budget);
      std::mt19937 random(seed);
      for (int round = 0; round < 6; ++round) {
        std::vector<int> parts(static_cast<std::size_t>(GetParam().parts > 1 ? round % (GetParam().parts + 1) : 1));
        for (int& part : parts) part = static_cast<int>(random() % graph.vertices.size());
        const Position position = game.position_of(parts, graph.traits.partizan ? round % 2 : 0);
        SCOPED_TRACE("seed " + std::to_string(seed) + ", position " + position_text(game, position));
        check(solver, position, NaiveSolver(graph, {parts, position.turn}));
      }
    }
  }
};

TEST_P(RandomGames, ValuesEqualTheNaiveSolvers) {
  for_each_position([](Solver& solver, const Position& position, const NaiveSolver& naive) {
    const Value& expected = naive.root_value();
    const Traits& traits = solver.rules().traits();
    const auto ask = [&](Query query) {
      return position.parts.size() == 1 ? solver.ask(query, position.parts[0]) : solver.ask(query, position);
    };
    EXPECT_EQ(ask(Query::Outcome), static_cast<int>(expected.outcome));
    EXPECT_EQ(ask(traits.scoring ? Query::Margin : Query::Distance),
              traits.scoring ? expected.margin : expected.distance);
    if (traits.why_no_grundy.empty() && expected.grundy) {
      EXPECT_EQ(ask(Query::Grundy), expected.grundy);
    } else {
      EXPECT_THROW(ask(Query::Grundy), Error);
    }
  });
}

TEST_P(RandomGames, BestPlayDeliversTheValue) {
  for_each_position([](Solver& solver, const Position& position, const NaiveSolver& naive) {
    const Line line = best_line(solver, position, 1000);
    std::int64_t margin = 0;
    int sign = 1;
    for (const RatedMove& step : line.moves) {
      margin += sign * step.move.points;
      sign = step.move.again ? sign : -sign;
    }
    const Value last = solver.value(line.moves.empty() ? position : line.moves.back().move.after);
    const Value& expected = naive.root_value();
    const bool has_distances = !expected.margin && position.parts.size() == 1 && !solver.rules().traits().splits;
    if (expected.margin) {
      EXPECT_EQ(margin + sign * last.margin.value(), expected.margin);
    } else {
      EXPECT_EQ(sign > 0 ? last.outcome : -last.outcome, expected.outcome);
    }
    // Only a draw in a game with cycles can go on for ever.
    const bool may_repeat = expected.outcome == Outcome::Draw && GetParam().kind.cycles;
    EXPECT_TRUE(line.end == Line::End::GameOver || (may_repeat && line.end == Line::End::Repeats));
    if (has_distances && expected.outcome != Outcome::Draw) {
      EXPECT_EQ(std::ssize(line.moves), expected.distance);
    }
  });
}

TEST_P(RandomGames, TotalsCountWhatCanBeReached) {
  const auto check = [](Solver& solver, const Position& position, const NaiveSolver& naive) {
    const Traits& traits = solver.rules().traits();
    Totals expected;
    if (traits.splits && traits.why_no_grundy.empty()) {  // these count single parts, and have no distances
      std::set<int> parts;
      for (const auto& [state, value] : naive.values()) parts.insert(state.first.begin(), state.first.end());
      for (const int part : parts) tally(expected, {NaiveSolver(naive.graph(), {{part}, 0}).root_value().outcome});
    } else {
      for (const auto& [state, value] : naive.values()) tally(expected, value);
    }
    const Totals totals = solver.totals(position, false);
    EXPECT_EQ(std::tie(totals.positions, totals.win, totals.lose, totals.draw, totals.longest),
              std::tie(expected.positions, expected.win, expected.lose, expected.draw, expected.longest));
  };
  for_each_position(check, false);
}

TEST_P(RandomGames, AlphaBetaEqualsTheNaiveSolver) {
  int answered = 0;
  for_each_position([&](Solver& solver, const Position& position, const NaiveSolver& naive) {
    Ruleset& rules = solver.rules();
    SumGame sums(rules, rules, SumGame::DeadParts::Drop, solver.budget());
    SymmetricGame symmetric(rules, solver.budget(), SymmetryUse::Trusted);
    const bool is_single = position.parts.size() == 1 && !rules.traits().splits;
    Meter meter;
    meter.allow(3'000'000);
    AlphaBeta search(is_single ? static_cast<Game&>(rules) : sums, is_single ? &symmetric : nullptr, meter,
                     solver.budget());
    const Key key = is_single ? position.parts[0] : sums.key_of(position);
    const Value& expected = naive.root_value();
    if (GetParam().kind.cycles && expected.outcome == Outcome::Draw) {
      // A search of bounded depth cannot prove a draw, but it must not find a winner.
      meter.allow(20'000);
      std::optional<Value> found;
      try {
        found = search.solve_if_near(key);
      } catch (const Meter::Spent&) {
      }
      EXPECT_EQ(found.value_or(expected).outcome, Outcome::Draw);
      return;
    }
    const Value found =
        GetParam().kind.cycles ? search.solve_if_near(key).value() : search.solve(key, Request::Distance);
    EXPECT_EQ(std::tie(found.outcome, found.distance, found.margin),
              std::tie(expected.outcome, expected.distance, expected.margin));
    ++answered;
  });
  EXPECT_GT(answered, 20);
}

TEST_P(RandomGames, BulkSolvingEqualsTheNaiveSolver) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    GraphKind kind = GetParam().kind;
    kind.size *= GetParam().parts == 1 ? 12 : 1;
    kind.tier = 16;
    const Graph graph = random_graph(kind, seed);
    const GraphGame game(graph);
    const std::vector<int> parts(static_cast<std::size_t>(GetParam().parts), kind.size - 1);
    const NaiveSolver naive(graph, {parts, 0});
    Budget budget({.threads = 1 + seed % 3});
    bulk::Cluster alone;
    bulk::Solution solution({game, SymmetryUse::Checked, game.position_of(parts, 0)}, alone, budget, {},
                            {.keeps_moves_in_memory = seed % 4 < 2, .keeps_moves_on_disk = seed % 8 < 4});
    const TableLookup look_up(
        game, solution.encoding(), SymmetryUse::Checked,
        [&](KeyView key) { return solution.encoding().algebra().value_of(solution.find(key).value()); }, budget);
    for (const auto& [state, expected] : naive.values()) {
      const Value found = look_up.value(game.position_of(state.first, state.second)).value();
      ASSERT_EQ(found, (Value{expected.outcome, found.distance ? expected.distance : std::nullopt,
                              found.grundy ? expected.grundy : std::nullopt, expected.margin}))
          << "seed " << seed;
      ASSERT_TRUE(found.distance || found.margin || kind.splits);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, RandomGames, testing::ValuesIn(kCases),
                         [](const auto& entry) { return entry.param.name; });

}  // namespace
}  // namespace zermelo::test
