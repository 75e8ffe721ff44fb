#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "engines/best_moves.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

// What every bundled game must satisfy, along seeded random games.
namespace zermelo::test {
namespace {

struct Small {
  std::vector<compile::ParamSetting> params;
  std::string start = {};
};

/// Sizes that solve quickly, and starts for the games that have none.
Small small_version(const std::string& name) {
  const std::map<std::string, Small> versions{
      {"connect", {{{"rows", "3"}, {"cols", "4"}, {"k", "3"}}}},
      {"game-with-numbers", {{{"cards", "4"}}, "[1, 2, 3, 4] [1, 1, 2, 0]"}},
      {"backsliding-toads-and-frogs", {{}, "\"tt..ff\""}},
      {"fox-and-geese", {{{"rows", "3"}, {"cols", "4"}}}},
      {"breakthrough", {{{"cols", "2"}}}},
      {"chomp", {{{"rows", "3"}, {"cols", "4"}}}},
      {"clobber", {{{"rows", "2"}, {"cols", "3"}}}},
      {"chess-endings", {{{"men", "\"Kk\""}}}},
      {"cram", {{{"rows", "3"}, {"cols", "4"}}}},
      {"dobutsu", {{}, "[[0, -5, 0], [0, 0, 0], [0, 0, 0], [0, 5, 0]] [[1, 0, 0], [0, 0, 0]]"}},
      {"teeko", {{{"n", "3"}}}},
      {"hex", {{{"n", "3"}}}},
      {"kalah", {{{"pits", "2"}}}},
      {"nim", {{}, "[3, 4, 5]"}},
      {"quixo", {{{"n", "3"}}}},
      {"stupid-game", {{{"n", "13"}}}},
      {"wythoff", {{}, "12 17"}},
  };
  if (const auto found = versions.find(name); found != versions.end()) return found->second;
  const lang::Program program = lang::read_program(name, bundled(name));
  return {{}, program.fields[0].value ? "" : "23"};
}

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  Conformance() : small_(small_version(GetParam())), loaded_(bundled(GetParam()), {small_.params}) {}

  std::vector<Position> visited() {
    std::vector<Position> positions;
    std::mt19937 random(7);
    for (int game = 0; game < 12; ++game) {
      positions.push_back(loaded_.position(small_.start));
      for (int ply = 0; ply < 40; ++ply) {
        const std::vector<Move> moves = moves_of(*loaded_.game, positions.back(), loaded_.budget);
        if (moves.empty()) break;
        positions.push_back(moves[random() % moves.size()].after);
      }
    }
    EXPECT_GT(positions.size(), 24);
    return positions;
  }

  Small small_;
  Loaded loaded_;
};

auto tied(const Value& value) { return std::tuple(value.outcome, value.distance, value.grundy, value.margin); }

TEST_P(Conformance, PrintingAndRankingRoundTrip) {
  EXPECT_NE(loaded_.model.program().description, "");
  for (const Position& position : visited()) {
    const Position read = loaded_.position(position_text(*loaded_.game, position));
    ASSERT_EQ(std::tie(read.parts, read.turn), std::tie(position.parts, position.turn));
    const Numbering* numbering = loaded_.game->numbering();
    for (std::size_t i = 0; numbering != nullptr && i < position.parts.size(); ++i) {
      Buffer<Word> key(loaded_.budget);
      ASSERT_LT(numbering->rank(position.parts[i]), numbering->count());
      numbering->unrank(numbering->rank(position.parts[i]), 1, key);
      ASSERT_EQ(Key(key.begin(), key.end()), position.parts[i]);
    }
  }
}

TEST_P(Conformance, SymmetriesChangeNoValue) {
  Solver without(*loaded_.game, {.use_symmetry = false}, loaded_.budget);
  for (const Position& position : visited()) {
    ASSERT_EQ(tied(loaded_.solver.value(position)), tied(without.value(position)))
        << position_text(*loaded_.game, position);
  }
}

TEST_P(Conformance, ValuesAgreeWithTheirChildren) {
  for (const Position& position : visited()) {
    SCOPED_TRACE(position_text(*loaded_.game, position));
    const Value value = loaded_.solver.value(position);
    const std::vector<RatedMove> moves = rated_moves(loaded_.solver, position);
    if (moves.empty()) continue;
    const Value best = std::ranges::min(moves, is_better, &RatedMove::value).value;
    EXPECT_EQ(std::tie(value.outcome, value.margin), std::tie(best.outcome, best.margin));
    EXPECT_TRUE(!value.distance || !best.distance || value.distance == best.distance);
    std::set<std::optional<std::int64_t>> reached;
    for (const RatedMove& move : moves) reached.insert(move.value.grundy);
    for (std::int64_t grundy = 0; grundy <= value.grundy.value_or(-1); ++grundy)
      EXPECT_EQ(reached.contains(grundy), grundy < value.grundy);
  }
}

TEST_P(Conformance, NativeCodeMovesAsTheVmDoes) {
  // The VM holds every field plainly.
  compile::ModelOptions native = loaded_.model.options();
  native.compiling = compile::Compiling::Always;
  Loaded compiled(bundled(GetParam()), native);
  const auto listed = [&](Ruleset& rules, const Position& position) {
    std::vector<std::string> lines;
    for (const Move& move : moves_of(rules, position, loaded_.budget))
      lines.push_back(move.label.text() + position_text(rules, move.after));
    return lines;
  };
  for (const Position& position : visited())
    ASSERT_EQ(listed(*loaded_.game, position), listed(*compiled.game, position));
}

INSTANTIATE_TEST_SUITE_P(Bundled, Conformance, testing::ValuesIn(stems_in("games", ".game")),
                         [](const auto& entry) { return identifier(entry.param); });

}  // namespace
}  // namespace zermelo::test
