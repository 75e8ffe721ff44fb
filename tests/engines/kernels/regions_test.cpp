// Boards of any size that split into regions, which the kernels search whole where that is proved to be the same.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "base/text.hpp"
#include "engines/kernels/pruning.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using Sum = std::pair<std::vector<Key>, int>;

/// By the rules as they are written, which cut each region out. It keeps the sums that have a move.
bool naively_wins(Loaded& loaded, Position position, std::map<Sum, bool>& known) {
  std::ranges::sort(position.parts);
  const Sum sum{position.parts, position.turn};
  if (const auto found = known.find(sum); found != known.end()) return found->second;
  const std::vector<Move> moves = moves_of(*loaded.game, position, loaded.budget);
  bool wins = false;
  for (const Move& move : moves) wins = !naively_wins(loaded, move.after, known) || wins;
  if (!moves.empty()) known.emplace(sum, wins);
  return wins;
}

/// Each player lays pieces of their own, which are drawn at random. `flaw` is one more line of the move.
std::string random_tiling(unsigned seed, const std::string& flaw = "") {
  const std::array pieces{"[(0, 0), (0, 1)]", "[(0, 0), (1, 0)]", "[(0, 0), (0, 1), (1, 1)]",
                          "[(0, 0), (0, 1), (0, 2)]", "[(0, 1), (1, 0), (1, 1)]"};
  std::mt19937 random(seed);
  const auto any = [&] { return pieces.at(random() % pieces.size()); };
  return fmt::format(R"(state board: grid of 0..1 = [[0] * 4] * 3
move lay(piece in [[{}, {}], [{}]][turn], r in range(len(board)), c in range(len(board[0]))):
    require all(r + y < len(board) and c + x < len(board[0]) and board[r + y][c + x] == 0 for y, x in piece)
    {}
    for y, x in piece: board[r + y][c + x] = 1
    split *regions(board, 1)
)",
                     any(), any(), any(), flaw);
}

class RandomRegions : public testing::TestWithParam<unsigned> {};

TEST_P(RandomRegions, AreSearchedWhereTheyLie) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  Loaded loaded(GetParam() % 2 == 0 ? random_tiling(GetParam()) : bundled("clobber"));
  const Position root = loaded.position();
  std::map<Sum, bool> known;
  const bool wins = naively_wins(loaded, root, known);
  const std::unique_ptr<SearchKernel> kernel = kernel::search_kernel_for(*loaded.game, SymmetryUse::IfProved);
  SumGame sums(*loaded.game, *loaded.game, SumGame::DeadParts::Drop, loaded.budget);
  Meter meter;
  ASSERT_EQ(kernel->test(sums.key_of(root), 1, meter).value() > 0, wins);
  for (std::size_t i = 0; const auto& [sum, is_won] : known) {
    if (i++ % (1 + known.size() / 500) != 0) continue;
    const Position position{sum.first, sum.second};
    ASSERT_EQ(kernel->test(sums.key_of(position), 1, meter).value() > 0, is_won)
        << position_text(*loaded.game, position);
  }
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomRegions, testing::Range(0U, 1U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomRegions, testing::Range(1U, 5U));

TEST(Regions, AreCutOutIfThatMakesADifference) {
  for (const char* flaw : {"require r > 0 or c > 0", "require len(board) != 2", "require (r + c) % 2 == 0",
                           "require c + 3 >= len(board[0]) or board[r][c + 3] == 0",
                           "require r == 0 or board[r - 1][c]", "require count(board, 0) > 4", "board[0][0] = 1"})
    EXPECT_EQ(Loaded(random_tiling(1, flaw)).model.board_sizes()->modules_for({3, 4}), nullptr) << flaw;
  for (const auto& [from, to] : {std::pair("[(0, 0), (1, 0), (1, 1)]:", "[(0, 0), (1, 1)]:"),
                                 {"board, 1)", "board, 0)"},
                                 {"*regions(board, 1)", "*regions(board, 1)[:1]"}}) {
    const std::string rules = random_tiling(1, "require piece != []") + "move more(r in range(len(board) - 1)" +
                              ", c in range(len(board[0]) - 1)):\n    for y, x in [(0, 0), (1, 0), (1, 1)]:\n" +
                              "        require board[r + y][c + x] == 0\n        board[r + y][c + x] = 1\n" +
                              "    split *regions(board, 1)\n";
    EXPECT_NE(Loaded(rules).model.board_sizes()->modules_for({3, 4}), nullptr);
    const std::string changed = std::string(rules).replace(rules.find(from), std::string_view(from).size(), to);
    EXPECT_EQ(Loaded(changed).model.board_sizes()->modules_for({3, 4}), nullptr) << to;
  }
}

TEST(Regions, HaveTheirSymmetriesProvedForEachSize) {
  for (const char* name : {"domineering", "clobber", "amazons"}) {
    Loaded loaded(bundled(name));
    EXPECT_TRUE(loaded.game->are_symmetries_proved_for(loaded.position().parts[0])) << name;
  }
  Loaded transposed(bundled("domineering") + "symmetry: board = transpose(board)\n");
  EXPECT_FALSE(transposed.model.board_sizes()->are_symmetries_proved({2, 3}));
  Loaded odd_one_out(bundled("amazons") + "move odd if len(board) == 3 and board[0][0] == 0: board[0][0] = 3\n");
  EXPECT_TRUE(odd_one_out.model.board_sizes()->are_symmetries_proved({2, 2}));
  EXPECT_FALSE(odd_one_out.model.board_sizes()->are_symmetries_proved({2, 3})) << "its transpose has three rows";
}

}  // namespace
}  // namespace zermelo::test
