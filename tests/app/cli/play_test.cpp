#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Play, TheSolverPunishesABlunder) {
  const Ran ran = zermelo({"play", "nim", "[1, 2]"}, "take(2, 2)\n");
  EXPECT_EQ(ran.code, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr(" 3. take(2, 2)"), HasSubstr("Zermelo (second): take(1, 1)"),
                             HasSubstr("The winner: Zermelo (second).")));
}

TEST(Play, AHintLeadsToTheWinAfterAnUndo) {
  const Ran ran = zermelo({"play", "nim", "[1, 2]"}, "undo\r\n9\r\n3\r\nundo\r\nhint\r\n2\r\n1");
  EXPECT_THAT(ran.out, AllOf(HasSubstr("no move to take back"), HasSubstr("There is no move '9'"),
                             HasSubstr("> \n   2. take(2, 1)  win in 3"), HasSubstr("The winner: You (first).")));
}

TEST(Play, EitherSideOrBoth) {
  EXPECT_THAT(zermelo({"play", "tic-tac-toe", "--side", "second"}).out,
              AllOf(HasSubstr("Zermelo (X): mark("), HasSubstr("You (O)> ")));
  EXPECT_THAT(zermelo({"play", "tic-tac-toe"}, "swap\n").out, HasSubstr("Zermelo (X): mark("));
  EXPECT_THAT(zermelo({"play", "tic-tac-toe", "--side", "both"}, "1\nmark(1,0)\n1\nmark(1,1)\n1\n").out,
              AllOf(HasSubstr("1  X  X  X\n"), HasSubstr("The winner: X."), Not(HasSubstr("Zermelo"))));
}

TEST(Play, TwoNumbersAreNotTakenForOne) {
  EXPECT_THAT(zermelo({"play", "nim", "[20]"}, "1 2\n").out, HasSubstr("There is no move '1 2'"));
}

TEST(Play, PointsAddUpThroughExtraTurnsAndTheEnd) {
  const Files files;
  const std::string rules = files.write(
      "t.game", "state n: int = 3\nfinal 10\nmove take if n > 0:\n    score n\n    n -= 1\n    if n == 2: again\n");
  EXPECT_THAT(zermelo({"play", rules}, "1\n1\n").out, AllOf(HasSubstr("Score: You (first) 5, Zermelo (second) 1"),
                                                            HasSubstr("The winner: You (first), by 14.")));
}

TEST(Play, ThinkingTimeDoesNotCountTowardsTheLimit) {
  zermelo({"play", "nim", "[1]"});
  const Ran ran = shell("(sleep 4; echo 1) | $Z play nim '[1, 1]' --time-limit 3");
  EXPECT_THAT(ran.out, HasSubstr("The winner: Zermelo")) << ran.err;
}

}  // namespace

}  // namespace zermelo::test
