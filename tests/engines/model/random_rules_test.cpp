#include "engines/model/random_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "language/fragments.hpp"
#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

/// A line for each move; or if the rules fault, just the message.
using Listing = std::vector<std::string>;

std::string line_for(const Ruleset& rules, const std::string& move, std::int64_t points, bool again,
                     const Position& after) {
  return fmt::format("{} scores {}{} -> {}", move, points, again ? ", again" : "", position_text(rules, {after.parts}));
}

Listing listing_of(const std::function<Listing()>& list) try { return list(); } catch (const Error& error) {
  return {error.message()};
}

/// All that an engine can get of a module, word for word. It must not change when native code takes over.
Listing raw_results(compile::CompiledGame& game, const Position& position) {
  const Key& key = position.parts[0];
  Budget budget;
  Listing lines;
  const auto add = [&](const std::function<std::string()>& work) {
    try {
      lines.push_back(work());
    } catch (const Error& error) {
      lines.emplace_back(error.what());
    }
  };
  add([&] {
    Expansion moves(budget);
    game.expand(key.data(), 1, moves);
    return fmt::format("{}; result {} after {} tries", fmt::join(moves.words_of(0), " "), moves.nodes[0].result,
                       moves.tries);
  });
  add([&] {
    std::string names;
    for (const MoveLabel& label : game.labels(key, 0, SIZE_MAX)) names += label.text();
    return names;
  });
  add([&] {
    Buffer<Word> image(budget);
    game.transform(0, key, image);
    return fmt::to_string(fmt::join(image, " "));
  });
  std::vector<zr::Measures> measures(game.field_count());
  game.measure(key.data(), 1, measures.data());
  for (const zr::Measures& each : measures) lines.push_back(fmt::format("{} {} {}", each.cells, each.zeros, each.sum));
  return lines;
}

/// The same rules as helpers that list the moves, so that their keys are made by Packing.
class Twin {
 public:
  Twin(const std::string& rules, const compile::CompiledGame& game, Budget& budget)
      : game_(game),
        program_(lang::read_program("twin.game", rules)),
        all_moves_(lang::read_expression(program_, "twin", "all_moves()")),
        image_(lang::read_expression(program_, "twin", "image()")),
        evaluator_(program_, budget) {}

  void go_to(const Position& position) {
    std::size_t param = 0;
    for (const Datum& field : game_.packing().decode(position.parts[0])) evaluator_.set_param(param++, field);
    evaluator_.set_param(param, position.turn);
  }

  /// One move more each time, so that each is checked against the fields' types before the next is made.
  Listing moves() {
    for (Listing lines;;) {
      evaluator_.set_param(game_.field_count() + 1, std::ssize(lines) + 1);
      const Datum moves = evaluator_.run(all_moves_);
      if (moves.size() == lines.size()) return lines;
      const Datum& move = moves.items().back();
      lines.push_back(line_for(game_, call_text(move[0].text(), {move[1], move[2]}), move[3].number(),
                               move[4].number() != 0, position_of(move[5].items())));
    }
  }

  Listing image() { return {game_.describe_part(position_of({evaluator_.run(image_)}).parts[0])}; }

 private:
  Position position_of(const std::vector<Datum>& parts) const {
    std::vector<FieldValues> values;
    values.reserve(parts.size());
    for (const Datum& part : parts) values.emplace_back(part.items().begin(), part.items().end());
    return make_position(game_.packing(), values, 0);
  }

  const compile::CompiledGame& game_;
  lang::Program program_;
  lang::Function all_moves_;
  lang::Function image_;
  vm::Evaluator evaluator_;
};

/// Walks at random, and returns how many positions it has reached.
std::size_t compare_along_a_walk(unsigned seed) {
  const RandomRules rules = random_rules(seed);
  SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + rules.game);
  Loaded native(rules.game, {.compiling = compile::Compiling::Always});
  Loaded loaded(rules.game, {.compiling = compile::Compiling::Never});
  compile::CompiledGame& game = *loaded.game;
  Twin twin(rules.twin, game, loaded.budget);
  std::mt19937 random(seed);
  std::vector<Position> reached{loaded.position()};
  for (int step = 0; step < 40 && !testing::Test::HasFailure(); ++step) {
    const Position position = reached[random() % reached.size()];
    SCOPED_TRACE(position_text(game, position));
    twin.go_to(position);
    const auto moves = [&] {
      Listing lines;
      for (const Move& move : moves_of(game, position, loaded.budget)) {
        lines.push_back(line_for(game, move.label.text(), move.points, move.again, move.after));
        for (const Key& part : move.after.parts) reached.push_back({{part}, move.after.turn});
        EXPECT_EQ(move.after.turn, game.traits().partizan && !move.again ? 1 - position.turn : position.turn);
      }
      return lines;
    };
    const auto image = [&] {
      Buffer<Word> key(loaded.budget);
      game.transform(0, position.parts[0], key);
      return Listing{game.describe_part(KeyView(key.data()))};
    };
    EXPECT_EQ(raw_results(*native.game, position), raw_results(game, position));
    EXPECT_EQ(listing_of(moves), listing_of([&] { return twin.moves(); }));
    EXPECT_EQ(listing_of(image), listing_of([&] { return twin.image(); }));
  }
  return reached.size() - 1;
}

class RandomRulesBatch : public testing::TestWithParam<unsigned> {};

TEST_P(RandomRulesBatch, NativeCodeAndTheVmMakeTheSameMovesAsTheirTwins) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  constexpr unsigned kGames = 5;
  std::size_t compared = 0;
  for (unsigned game = 0; game < kGames && !HasFailure(); ++game)
    compared += compare_along_a_walk(GetParam() * kGames + game);
  EXPECT_GT(compared, 40);
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomRulesBatch, testing::Range(0U, 1U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomRulesBatch, testing::Range(1U, 12U));

}  // namespace
}  // namespace zermelo::test
