#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Wording, APrunedSearchSaysThatOtherMovesMayBeAsGood) {
  EXPECT_THAT(zermelo({"solve", "connect", "-p", "rows=4", "-p", "cols=5"}).out, HasSubstr("others may be as good"));
  EXPECT_THAT(zermelo({"solve", "kayles", "7"}).out, Not(HasSubstr("others may be as good")));
}

TEST(Wording, LongerWinsAreMentioned) {
  // From 2 3, Wythoff's game is won only by going to 2 1. From 2 2, by going to 0 0, or more slowly to 1 2.
  EXPECT_THAT(zermelo({"solve", "wythoff", "2 2"}).out, HasSubstr("others win more slowly"));
  EXPECT_THAT(zermelo({"solve", "wythoff", "2 3"}).out, Not(HasSubstr("others win more slowly")));
}

TEST(Wording, APartOfAPartizanSumSaysForWhom) {
  const Files files;
  const std::string game =
      files.write("p.game", "state n: int\nplayers \"Ann\", \"Bob\"\nmove take if n > turn: n -= 1\n");
  EXPECT_THAT(zermelo({"solve", game, "1 + 2"}).out, HasSubstr("win in 1 for Ann, moving first in it alone"));
}

TEST(Wording, ASecondTurnIsRefusedWithARemedy) {
  const Files files;
  const std::string rules = "state n: int\nmove take if n > turn: n -= 1\n";
  EXPECT_THAT(zermelo({"run", files.write("a.game", rules + "main: print(outcome(parts([1]), turn=1))\n")}).err,
              HasSubstr("parts(p, turn=1)"));
  EXPECT_EQ(zermelo({"run", files.write("b.game", rules + "main: print(outcome(parts([1], turn=1)))\n")}).out,
            "lose\n");
}

TEST(Wording, AllTellsTooManyPositionsFromAnInfiniteType) {
  EXPECT_THAT(zermelo({"solve", "connect", "-p", "rows=7", "-p", "cols=7", "--all"}).err,
              HasSubstr("this game has more"));
  EXPECT_THAT(zermelo({"solve", "wythoff", "--all"}).err, HasSubstr("give every field a finite type"));
}

TEST(Wording, TwoDashesEndTheOptions) {
  EXPECT_EQ(json_from({"solve", "kayles", "7"})["grundy"], 2);
  EXPECT_EQ(zermelo({"solve", "kayles", "--", "7"}).out, zermelo({"solve", "kayles", "7"}).out);
  EXPECT_EQ(zermelo({"solve", "--json", "--", "kayles", "7"}).out, zermelo({"solve", "kayles", "7", "--json"}).out);
}

}  // namespace
}  // namespace zermelo::test
