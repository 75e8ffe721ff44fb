#include <gmock/gmock.h>

#include "analysis/boards/points_left.hpp"
#include "engines/kernels/board_games.hpp"
#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

constexpr const char* kGrid = "state board: grid[4, 5] of 0..2 = 0\n";
constexpr const char* kFourInARow = "lose if in_a_row(board, 2 - turn, 4)\nstuck draws\n";
constexpr const char* kAnyCell = "move put(r in 0..3, c in 0..4) if board[r][c] == 0: board[r][c] = turn + 1\n";
constexpr std::size_t kLines = 17;  // 8 across, 5 down and 4 on the diagonals

std::optional<symbolic::Placement> placement_of(const std::string& rules) {
  Loaded loaded(kGrid + rules);
  const symbolic::Placement* found = loaded.model.search_modules().placement();
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

TEST(Placement, EndingsMayBeWrittenInAnyWay) {
  for (const std::string ending : {kFourInARow, R"(
def has_four(player):
    for r in range(4):
        for c in range(5):
            for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                y, x, run = r, c, 0
                while 0 <= y < 4 and 0 <= x < 5 and board[y][x] == player:
                    y, x, run = y + dr, x + dc, run + 1
                if run >= 4: return True
    return False
win if has_four(turn + 1)
lose if has_four(2 - turn)
draw if count(board, 0) == 0
)",
                                   R"(
const lines = [[(r + i * dr, c + i * dc) for i in 0..3] for r in 0..3 for c in 0..4
               for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)] if r + 3 * dr < 4 and 0 <= c + 3 * dc < 5]
lose if max(sum(board[r][c] == 2 - turn for r, c in line) for line in lines) == 4
draw if all(all(row) for row in board)
)",
                                   R"(
const lines = [[(r + i * dr, c + i * dc) for i in 0..3] for r in 0..3 for c in 0..4
               for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)] if r + 3 * dr < 4 and 0 <= c + 3 * dc < 5]
lose if any([board[r][c] for r, c in line] == [2 - turn] * 4 for line in lines)
stuck draws
)"}) {
    const std::optional<symbolic::Placement> found = placement_of(ending + kAnyCell);
    ASSERT_TRUE(found) << ending;
    EXPECT_THAT(found->winning_sets, testing::Each(testing::SizeIs(kLines))) << ending;
    EXPECT_FALSE(found->has_supports() || found->has_one_winner);
  }
}

TEST(Placement, GravityMayBeWrittenInAnyWay) {
  for (const char* move :
       {"move drop(c in 0..4) if board[0][c] == 0: board[max(r for r in 0..3 if board[r][c] == 0)][c] = turn + 1\n",
        "move drop(c in 0..4, r in 0..3) if board[r][c] == 0 and (r == 3 or board[r + 1][c]): board[r][c] = turn + 1\n",
        "move drop(c in [c for c in 0..4 if not board[0][c]]):\n"
        "    for r in reversed(range(4)):\n"
        "        if board[r][c] == 0:\n"
        "            board[r][c] = 2 if turn else 1\n"
        "            break\n",
        "move drop(c in 0..4):\n"
        "    height = sum(board[r][c] != 0 for r in 0..3)\n"
        "    require height < 4\n"
        "    board[3 - height][c] = turn + 1\n"}) {
    const std::optional<symbolic::Placement> found = placement_of(std::string(kFourInARow) + move);
    ASSERT_TRUE(found) << move;
    for (std::size_t cell = 0; cell < 20; ++cell)
      EXPECT_EQ(found->supports[cell], cell < 15 ? cell + 5 : symbolic::Placement::kNoSupport) << move;
  }
}

TEST(Placement, CountersMustFollowTheBoard) {
  const auto rules = [](const std::string& type, const std::string& step) {
    return "state height: " + type +
           " = 0\nstate left: int = 20\nlose if in_a_row(board, 2 - turn, 4)\ndraw if left == 0\n" +
           "move drop(c in 0..4) if height[c] < 4: board[height[c]][c] = turn + 1; height[c] += 1; left -= " + step +
           "\n";
  };
  const std::optional<symbolic::Placement> found = placement_of(rules("list[5] of 0..4", "1"));
  ASSERT_TRUE(found);
  EXPECT_EQ(found->supports[7], 2);
  Loaded loaded(kGrid + rules("list[5] of 0..4", "1"));
  EXPECT_TRUE(found->stones_of(loaded.game->packing().decode(loaded.position().parts[0])));
  EXPECT_FALSE(found->stones_of(loaded.game->packing().decode(loaded.position("left=19").parts[0])));
  EXPECT_FALSE(placement_of(rules("list[5] of 0..3", "1")));
  EXPECT_FALSE(placement_of(rules("list[5] of 0..4", "1 + (left == 5)")));
}

TEST(Placement, NearMissesAreRefused) {
  const std::string any_cell = kAnyCell;
  const std::string four = kFourInARow;
  const std::string put = "move put(r in 0..3, c in 0..4) if ";
  const std::vector<std::string> near_misses{
      "win if in_a_row(board, 2 - turn, 4)\nstuck draws\n" + any_cell,
      "lose if in_a_row(board, 2 - turn, 4)\n" + any_cell,
      "lose if in_a_row(board, 2 - turn, 3) and not in_a_row(board, 2 - turn, 4)\nstuck draws\n" + any_cell,
      "lose if in_a_row(board, 2 - turn, 4) and board[0][0] != 0\nstuck draws\n" + any_cell,
      "draw if count(board, 0) == 0\n" + four + any_cell,
      four + "draw if count(board, 0) == 1\n" + any_cell,
      four + "win if in_a_row(board, 1 + turn, 3)\n" + any_cell,
      four + any_cell + "move wait if board[0][0] == 1: pass\n",
      four + put + "board[r][c] != turn + 1: board[r][c] = turn + 1\n",
      four + put + "board[r][c] == 0 and board[3 - r][c] != 1: board[r][c] = turn + 1\n",
      four + put + "board[r][c] == 0 and (turn or r): board[r][c] = turn + 1\n",
      four + put + "board[r][c] == 0: board[r][c] = turn + 1 if r + c else 1\n",
      four + put + "board[r][c] == 0: board[r][c] = turn + 1; board[0][0] = turn + 1\n",
      four + put + "board[r][c] == 0: board[r][c + (count(board, 1) == 7)] = turn + 1\n",
      four + put + "board[r][c] == 0: board[r][c] = turn + 1; assert count(board, 1) != 9\n",
  };
  for (const std::string& rules : near_misses) EXPECT_FALSE(placement_of(rules)) << rules;
}

TEST(Placement, OnlyTrueSymmetriesAreKept) {
  const std::string rules = "lose if in_a_row(board[:3], 2 - turn, 3)\nstuck draws\n" + std::string(kAnyCell);
  EXPECT_THAT(placement_of(rules + "symmetry: board = mirror(board)\n").value().symmetries, testing::SizeIs(1));
  EXPECT_THAT(placement_of(rules + "symmetry: board = flip(board)\n").value().symmetries, testing::IsEmpty());
}

std::vector<std::size_t> points_left_in(const std::string& text) {
  Loaded loaded(text);
  const ir::Program program = lower::lower_with_preferences(loaded.model.program(), loaded.model.plan().known);
  return symbolic::fields_that_bound_margin(
      {program, loaded.game->packing().fields(), Outcome::Lose, {}, loaded.budget});
}

TEST(PointsLeft, BoundTheMarginOnlyIfNoMoveMakesPoints) {
  EXPECT_THAT(points_left_in(bundled("kalah")), testing::ElementsAre(0, 1));
  for (unsigned seed = 0; seed < 12; ++seed)
    EXPECT_EQ(points_left_in(random_sowing(seed)).empty(), seed % 3 == 2) << random_sowing(seed);
  const std::string heap = "state n: 0..9 = 9\nmove take(k in 1..n): n -= k; score ";
  EXPECT_THAT(points_left_in(heap + "k\n"), testing::ElementsAre(0));
  EXPECT_THAT(points_left_in(heap + "k + (n == 4)\n"), testing::IsEmpty());
  EXPECT_THAT(points_left_in(heap + "k\nfinal -1\n"), testing::IsEmpty());
}

}  // namespace
}  // namespace zermelo::test
