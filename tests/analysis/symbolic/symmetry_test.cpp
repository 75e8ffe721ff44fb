#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

bool is_proved(const std::string& rules, const compile::ModelOptions& options = {}) {
  return Loaded(rules, options).game->are_symmetries_proved();
}

TEST(SymmetryProof, CoversTheBundledBoardsOfFixedSize) {
  for (const char* name :
       {"tic-tac-toe", "quixo", "breakthrough", "dots-and-boxes", "hex", "othello", "cram", "teeko", "dobutsu"})
    EXPECT_TRUE(is_proved(bundled(name))) << name;
  EXPECT_TRUE(is_proved(bundled("connect"), {.params = {{"rows", "6"}, {"cols", "7"}}}));
}

TEST(SlowSymmetryProof, ALongTryCoversTheOthers) {
  for (const char* name : {"l-game", "chess-endings"})
    EXPECT_TRUE(Loaded(bundled(name)).game->prove_symmetries_at_length()) << name;
  EXPECT_TRUE(Loaded(bundled("hex"), {.params = {{"n", "6"}}}).game->prove_symmetries_at_length());
  EXPECT_FALSE(Loaded(bundled("chess-endings") + "win if at == [1, 20, 35]\n").game->prove_symmetries_at_length());
}

TEST(SymmetryProof, FollowsRemainders) {
  const std::string ring = "state x: 0..14\nsymmetry: x = (x + 3) % 15\nmove step: x = (x + 1) % 15\n";
  EXPECT_TRUE(is_proved(ring + "win if (x - 7) % 3 == 0\n"));
  EXPECT_FALSE(is_proved(ring + "win if (x - 7) % 5 == 0\n"));
  EXPECT_FALSE(is_proved(ring + "win if x // 3 == 1\n"));
}

TEST(SymmetryTables, GiveTheLeastOfEachOrbit) {
  const std::string fields = "state a: list[3] of 0..4\nstate b: 0..2\nmove go if turn == b: b = 2\n";
  for (const auto& [symmetries, are_tabulated] :
       {std::pair("symmetry: a, turn = [4 - v for v in a[::-1]], 1 - turn\n", true),
        {"symmetry: a = [(a[1] + 1) % 5, a[2], a[0]]\nsymmetry: b = 2 - b\n", true},
        {"symmetry: a[0] = (a[0] + a[1]) % 5\n", false},
        {"symmetry: b = (b + turn) % 3\n", false},
        {"symmetry: b = min(b, 1)\n", false},
        {"symmetry: b += 1\n", false}}) {
    Loaded loaded(fields + symmetries);
    SymmetryGroup group(*loaded.game, loaded.budget);
    ASSERT_EQ(group.is_tabulated(), are_tabulated) << symmetries;
    Buffer<Word> keys(loaded.budget);
    loaded.game->numbering()->unrank(0, are_tabulated ? loaded.game->numbering()->count() : 0, keys);
    for (Word key : keys) {
      const Word least = std::ranges::min(group.orbit(KeyView(&key)).words());
      group.least(&key, 1);
      ASSERT_EQ(key, least) << symmetries;
    }
  }
}

TEST(SymmetryProof, FailsWhereOnePositionIsAnException) {
  const std::string heaps =
      "state x: 0..60\nstate y: 0..60\nsymmetry: x, y = y, x\nmove left if x > 0: x -= 1\nmove right if y > 0: y -= "
      "1\n";
  EXPECT_TRUE(is_proved(heaps + "win if x == 7\nwin if y == 7\n"));
  EXPECT_TRUE(is_proved(heaps + "final x + y\n"));
  for (const char* exception :
       {"win if x == 41 and y == 40\n", "win if x == 7\nlose if y == 7\n",
        "win if x == 7\nlose if x == y + 1 or y == x + 1\nwin if y == 7\n", "final x + y + (x == 60)\n",
        "move odd if x == 33 and y == 2 and turn == 1: x, y = 0, 0\n",
        "move both if x > 0 and y > 0:\n    x, y = x - 1, y - 1\n    score x == 59\n",
        "move both if x > 0 and y > 0:\n    x, y = x - 1, y - 1\n    if x == 59: again\n"})
    EXPECT_FALSE(is_proved(heaps + exception)) << exception;
  EXPECT_FALSE(is_proved(bundled("connect") + "symmetry: board = flip(board)\n"));
}

TEST(SymmetryProof, FollowsASwapOfColours) {
  const std::string race =
      "state x: 0..9\nstate y: 0..9\nsymmetry: x, y, turn = y, x, 1 - turn\n"
      "move left if turn == 0 and x > 0: x -= 1\nmove right if turn == 1 and y > 0: y -= 1\n";
  EXPECT_TRUE(is_proved(race));
  EXPECT_TRUE(is_proved(race + "stuck draws if [y, x][turn] == 3\n"));
  for (const char* exception : {"win if turn == 1 and x == y == 4\n", "stuck draws if turn == 0\n", "final x\n",
                                "move both if turn == 0 and x == y == 2: x, y = 0, 0\n",
                                "move both if x == y == 2:\n    x, y = 0, 0\n    if turn == 1: again\n"})
    EXPECT_FALSE(is_proved(race + exception)) << exception;
}

/// A row of four cells of 0..2, with its reversal declared as a symmetry.
struct RowGame {
  using Row = std::array<int, 4>;
  /// The cell that it needs, with its value; the one that it sets, with its value; its points; whether it moves again.
  using Rule = std::array<int, 6>;

  std::string text() const {
    std::string rules = "state s: list[4] of 0..2\nsymmetry: s = s[::-1]\n";
    for (int number = 0; const auto& [from, needed, to, put, points, again] : moves) {
      rules += fmt::format("move m{} if s[{}] == {}:\n    s[{}] = {}\n    score {}\n    if {} == 1: again\n", number++,
                           from, needed, to, put, points, again);
    }
    return rules;
  }

  std::set<std::tuple<Row, int, int>> moves_from(const Row& row, bool reverses_results) const {
    std::set<std::tuple<Row, int, int>> found;
    for (const auto& [from, needed, to, put, points, again] : moves) {
      Row after = row;
      after.at(static_cast<std::size_t>(to)) = put;
      if (reverses_results) std::ranges::reverse(after);
      if (row.at(static_cast<std::size_t>(from)) == needed) found.emplace(after, points, again);
    }
    return found;
  }

  bool is_symmetric() const {
    for (int n = 0; n < 81; ++n) {
      if (moves_from({n % 3, n / 3 % 3, n / 9 % 3, n / 27}, true) !=
          moves_from({n / 27, n / 9 % 3, n / 3 % 3, n % 3}, false))
        return false;
    }
    return true;
  }

  std::vector<Rule> moves;
};

TEST(SymmetryProof, AgreesWithTryingEveryPosition) {
  constexpr RowGame::Rule kChoices{4, 3, 4, 3, 3, 2};
  int false_ones = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const auto pick = [&](std::size_t place) { return static_cast<int>(random() % 12) % kChoices.at(place); };
    RowGame game;
    for (int i = 0; i < 3; ++i) {
      const RowGame::Rule rule{pick(0), pick(1), pick(2), pick(3), pick(4), pick(5)};
      game.moves.push_back(rule);
      game.moves.push_back({3 - rule[0], rule[1], 3 - rule[2], rule[3], rule[4], rule[5]});
    }
    EXPECT_TRUE(is_proved(game.text())) << game.text();
    game.moves[random() % game.moves.size()].at(seed % 6) = pick(seed % 6);
    if (game.is_symmetric()) continue;
    ++false_ones;
    EXPECT_FALSE(is_proved(game.text())) << game.text();
  }
  EXPECT_GT(false_ones, 20);
}

}  // namespace
}  // namespace zermelo::test
