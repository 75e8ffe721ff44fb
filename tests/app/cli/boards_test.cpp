#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

json solved(const std::string& words, int code = 0) { return json_from(split("solve " + words, ' '), code); }

TEST(Labels, SeeTheVariablesAndThePositionBeforeTheMove) {
  const Files files;
  const std::string game = files.write("a.game", R"(
param unit = "g"
state n: int = 3
move take(k in 1..2) if (left := n - k) >= 0 as f"{n}-{k}={left}{unit}": n = left
move reset if n == 3: n = 0
)");
  const json moves = solved(game + " --moves")["moves"];
  std::set<std::string> labels;
  for (const json& move : moves) labels.insert(move.value("label", "none for " + move["move"].get<std::string>()));
  EXPECT_THAT(labels, testing::ElementsAre("3-1=2g", "3-2=1g", "none for reset"));
  EXPECT_THAT(zermelo({"solve", game, "2"}).out, HasSubstr("take(2) as 2-2=0g"));
}

TEST(After, TakesLabelsAndPrintedMovesApartOrTogether) {
  const std::string expected = "[[0, 0, 0], [0, 2, 0], [1, 0, 1]] turn=1";
  for (const char* moves :
       {"a3b2c3", "a3 b2 c3", " a3,b2, c3\r\n", "mark(2, 0) b2 mark( 2,2 )", "mark(2,0)mark(1,1)c3"})
    EXPECT_EQ(json_from({"solve", "tic-tac-toe", "--after", moves})["position"], expected) << moves;
  EXPECT_EQ(
      json_from({"solve", "tic-tac-toe", "[[0, 0, 0], [0, 0, 0], [1, 0, 0]]", "turn=1", "--after", "b2c3"})["position"],
      expected);
  EXPECT_EQ(solved("kayles 9 --after knock(1,3)")["position"], "3 + 5");
}

TEST(After, NamesTheIllegalMoveAndTheLegalOnes) {
  const Ran full = zermelo({"solve", "connect", "--after", "22222"});
  EXPECT_EQ(full.code, 2);
  EXPECT_THAT(full.err, AllOf(HasSubstr("move 5 "), HasSubstr("the legal moves are 1, 3, 4, 5")));
  EXPECT_THAT(zermelo({"solve", "connect", "--after", "12121212"}).err,
              AllOf(HasSubstr("move 8 "), HasSubstr("is over")));
}

TEST(After, RefusesTwoReadings) {
  const std::string wide = "connect -p rows=1 -p cols=12 --after ";
  const Ran ran = zermelo(split("solve " + wide + "12", ' '));
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("drop(11)"), HasSubstr("drop(0) drop(1)")));
  EXPECT_EQ(solved(wide + "12,")["position"], "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]] turn=1");
  EXPECT_EQ(solved(wide + "11")["position"], "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]] turn=1");
}

TEST(After, GivesATableItsRoot) {
  const Files files;
  ASSERT_EQ(zermelo({"build", "tic-tac-toe", "--after", "b2 b1", "-o", files.file("t.ztb")}).code, 0);
  EXPECT_EQ(solved(files.file("t.ztb") + " --after a1")["position"], "[[1, 2, 0], [0, 1, 0], [0, 0, 0]] turn=1");
}

TEST(Weak, GivesOneMoveThatKeepsTheOutcome) {
  for (const std::string game : {"tic-tac-toe", "kayles 7", "dodgem", "kalah -p pits=6 -p seeds=2", "hex -p n=5",
                                 "connect -p rows=5 -p cols=5"}) {
    const json weak = solved(game + " --weak");
    ASSERT_EQ(weak["best"].size(), 1) << game;
    const json all = solved(game + " --moves");
    EXPECT_EQ(weak["outcome"], all["outcome"]) << game;
    const auto move = std::ranges::find(all["moves"], weak["best"][0]["move"], [](const json& m) { return m["move"]; });
    EXPECT_EQ((*move)["outcome"], all["outcome"]) << game;
  }
}

TEST(Bounds, HoldTheTrueValueWhenALimitEndsTheSearch) {  // Kalah with 6 pits of 5 is won by 12
  const json bounds = solved("kalah -p pits=6 -p seeds=5 -p empty_capture=True --time-limit 3", 3)["bounds"];
  EXPECT_THAT(bounds["outcome"], testing::Contains("win"));
  EXPECT_TRUE(bounds["margin"][0].is_null() || bounds["margin"][0] <= 12);
  EXPECT_TRUE(bounds["margin"][1].is_null() || bounds["margin"][1] >= 12);
  const Ran text = zermelo(split("solve connect -p rows=8 -p cols=8 --time-limit 1", ' '));
  EXPECT_EQ(text.code, 3);
  EXPECT_THAT(text.out, HasSubstr("any outcome is still possible"));
}

std::string drawing(const std::string& words) { return zermelo(split("play --side both " + words, ' '), "quit\n").out; }

TEST(Looks, FollowTheRules) {
  EXPECT_THAT(drawing("connect -p rows=2 -p cols=3 --after 223"), HasSubstr(R"(
  board  1  2  3
         .  Y  .
         .  R  R
)"));
  EXPECT_THAT(drawing("hex -p n=2 --after b1"), HasSubstr(R"(
  board      a   b
         1   .   B
           2   .   .
         Black: top to bottom
)"));
  EXPECT_THAT(drawing("kalah -p pits=2 [1,2] [3,4]"), HasSubstr(R"(
  theirs  ( 4) ( 3)
  mine    ( 1) ( 2)
)"));
  EXPECT_THAT(drawing("dots-and-boxes -p rows=1 --after across(0,1),down(0,0)"), HasSubstr("+   +---+\n  |"));
  EXPECT_THAT(drawing("chomp -p rows=2 [3,1]"), AllOf(HasSubstr("0 >< [] []\n"), HasSubstr("1 []\n")));
}

TEST(Looks, SolveDrawsOnlyOnATerminal) {
  EXPECT_THAT(
      shell("python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' env NO_COLOR=1 \"$Z\" solve tic-tac-toe --after b2")
          .out,
      HasSubstr("2  .  X  ."));
  EXPECT_THAT(zermelo({"solve", "tic-tac-toe", "--after", "b2"}).out, testing::Not(HasSubstr(".  X  .")));
}

TEST(Play, ANumberIsALabelIfTheLabelsAreNumbers) {
  EXPECT_THAT(zermelo(split("play --side both connect -p rows=1 --after 1", ' '), "2\nquit\n").out,
              HasSubstr("R  Y  .  ."));
}

}  // namespace
}  // namespace zermelo::test
