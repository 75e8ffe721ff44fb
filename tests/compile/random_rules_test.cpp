#include "compile/random_rules.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "lang/fragments.hpp"
#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

/// A line for each move; nothing if the rules fault.
using Listing = std::optional<std::vector<std::string>>;

std::string line_for(const Ruleset& rules, const std::string& move, std::int64_t points, const Key& after) {
  return move + " scores " + std::to_string(points) + " -> " + rules.describe_part(after);
}

class Twin {
 public:
  Twin(const std::string& rules, const Budget& budget)
      : program_(lang::read_program("twin.game", rules)),
        all_moves_(lang::read_expression(program_, "twin", "all_moves()")),
        evaluator_(program_, budget) {}

  Listing moves(const compile::CompiledGame& game, const Position& position) try {
    std::size_t param = 0;
    for (const Datum& field : game.packing().decode(position.parts[0])) evaluator_.set_param(param++, field);
    evaluator_.set_param(param, position.turn);
    std::vector<std::string> lines;
    const Datum moves = evaluator_.run(all_moves_);
    for (const Datum& move : moves.items()) {
      const FieldValues fields(move[4].items().begin(), move[4].items().end());
      lines.push_back(line_for(game, call_text(move[0].text(), {move[1], move[2]}), move[3].number(),
                               make_position(game.packing(), {fields}, 0).parts[0]));
    }
    return lines;
  } catch (const Error&) {
    return std::nullopt;
  }

 private:
  lang::Program program_;
  lang::Function all_moves_;
  lang::Evaluator evaluator_;
};

/// Walks at random, and returns how many moves it has compared.
std::size_t compare_along_a_walk(unsigned seed) {
  const RandomRules rules = random_rules(seed);
  SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + rules.game);
  Loaded loaded(rules.game);
  Twin twin(rules.twin, loaded.budget);
  std::mt19937 random(seed);
  std::vector<Position> reached{loaded.position()};
  for (int step = 0; step < 40; ++step) {
    const Position position = reached[random() % reached.size()];
    Listing compiled = std::vector<std::string>();
    std::string fault;
    try {
      for (const Move& move : moves_of(*loaded.game, position, loaded.budget)) {
        compiled->push_back(line_for(*loaded.game, move.label.text(), move.points, move.after.parts[0]));
        reached.push_back(move.after);
      }
    } catch (const Error& error) {
      compiled.reset();
      fault = error.what();
      EXPECT_TRUE(error.mark()) << fault;  // so not the C++ compiler's
    }
    EXPECT_EQ(compiled, twin.moves(*loaded.game, position)) << position_text(*loaded.game, position) << "\n" << fault;
    if (testing::Test::HasFailure()) break;
  }
  return reached.size() - 1;
}

class RandomRulesBatch : public testing::TestWithParam<unsigned> {};

TEST_P(RandomRulesBatch, CompiledMovesAreTheEvaluators) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  constexpr unsigned kGames = 5;
  std::size_t compared = 0;
  for (unsigned game = 0; game < kGames && !HasFailure(); ++game)
    compared += compare_along_a_walk(GetParam() * kGames + game);
  EXPECT_GT(compared, 40);
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomRulesBatch, testing::Range(0U, 3U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomRulesBatch, testing::Range(3U, 60U));

}  // namespace
}  // namespace zermelo::test
