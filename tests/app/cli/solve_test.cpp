#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json solve(const std::string& words) {
  const Ran ran = zermelo(split("solve --json " + words, ' '));
  EXPECT_EQ(ran.code, 0) << ran.err;
  return json::parse(ran.out);
}

TEST(Solve, TotalsEqualThePublishedOnes) {
  EXPECT_EQ(solve("game-with-numbers --totals --all")["totals"],
            json::parse(R"({"positions": 245025, "win": 121365, "lose": 74606, "draw": 49054, "longest": 45})"));
  EXPECT_EQ(solve("tic-tac-toe --totals")["totals"]["positions"], 765);
  EXPECT_EQ(solve("tic-tac-toe --totals --no-symmetry")["totals"]["positions"], 5478);
  EXPECT_EQ(solve("connect -p cols=4 --totals --no-symmetry")["totals"]["positions"], 161029);  // John Tromp
}

TEST(Solve, ASplittingGameCountsSingleParts) {
  EXPECT_EQ(solve("kayles 9 --totals")["totals"],
            json::parse(R"({"positions": 10, "win": 9, "lose": 1, "draw": 0, "longest": null})"));
}

TEST(Solve, ValuesThatAGameLacksAreNull) {
  const json misere = solve("nim [1,1,1] --misere");
  EXPECT_EQ(json({misere["outcome"], misere["distance"], misere["grundy"], misere["margin"]}),
            json::parse(R"(["lose", 3, null, null])"));
  const json scoring = solve("stupid-game -p n=7");
  EXPECT_EQ(json({scoring["outcome"], scoring["distance"], scoring["margin"]}), json::parse(R"(["lose", null, -1])"));
}

TEST(Solve, ABestMovesPositionCanBePastedBack) {
  for (const std::string question : {"kayles 7 + 12 + 30", "wythoff y=9 x=4", "domineering -p rows=3 -p cols=3"}) {
    const std::string after = solve(question)["best"].at(0)["position"];
    EXPECT_EQ(solve(split(question, ' ')[0] + " " + after)["outcome"], "lose") << after;
  }
}

TEST(Solve, MovesListsEveryMoveWithItsValue) {
  const json answer = solve("nim [1,2] --moves");
  EXPECT_EQ(answer["moves"].size(), 3);
  EXPECT_EQ(answer["best"], json::parse(R"json([{"move": "take(2, 1)", "position": "[1, 1]", "part": 0, "points": 0,
                                                "outcome": "win", "distance": 3, "grundy": 0, "margin": null}])json"));
}

TEST(Solve, TellsAPersonTheResultThePartsAndALine) {
  const Ran ran = zermelo({"solve", "kayles", "1", "+", "2"});
  EXPECT_EQ(ran.out, R"(Position  1 + 2
Result    the player to move wins
Grundy    3

Parts
  1.  1  Grundy 1
  2.  2  Grundy 2

Best moves
  knock(1, 0) in part 2  ->  1 + 0 + 1
  knock(1, 1) in part 2  ->  1 + 1 + 0

Best play
  1.  first   knock(1, 0) in part 2  ->  1 + 1
  2.  second  knock(1, 0) in part 1  ->  1
  3.  first   knock(1, 0)            ->  none
)");
}

TEST(Solve, AParamMayComeFromAFile) {
  const Files files;
  const std::string rules = files.write("g.game", "param takes: list of int = []\nfamily subtraction(takes)\n");
  EXPECT_EQ(solve(rules + " 5 -p takes=@" + files.write("takes", "\uFEFF[1,\r\n 2]\r\n"))["grundy"], 2);
}

TEST(Games, ListsTheEmbeddedFilesAndPrintsTheirSource) {
  const std::string listing = zermelo({"games"}).out;
  for (const std::string& name : stems_in("games", ".game")) {
    EXPECT_THAT(listing, HasSubstr(name + " "));
    EXPECT_EQ(zermelo({"games", name}).out, contents(source_path("games/" + name + ".game")));
  }
}

TEST(Usage, EachMistakeIsExit2WithItsCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"slove nim", "did you mean 'solve'"},
      {"solve", "no game was given"},
      {"solve kayels 3", "did you mean 'kayles'"},
      {"solve missing.game", "cannot read missing.game"},
      {"solve kayles", "'n' has no start value"},
      {"solve kayles 3 4", "too many values"},
      {"solve kayles 3 +", "expected a part"},
      {"solve kayles three", "'three' is not a 64-bit integer"},
      {"solve kayles 99999999999999999999", "not a 64-bit integer"},
      {"solve kayles m=3", "no field 'm'"},
      {"solve kayles turn=1 3", "comes once, last"},
      {"solve tic-tac-toe turn=2", "turn is 0 or 1"},
      {"solve tic-tac-toe 3", "3 is outside 0..2"},
      {"solve nim [1,2", "expected ',' or ']'"},
      {"solve quixo 0 + 0", "no safe reading"},
      {"solve kayles 3 --totls", "did you mean '--totals'"},
      {"solve kayles 3 --all", "finite"},
      {"solve kayles 3 --memory lots", "--memory needs"},
      {"solve kayles 3 --threads 0", "--threads needs"},
      {"solve kayles 3 --time-limit -1", "--time-limit needs"},
      {"solve connect -p row=3", "did you mean 'rows'"},
      {"solve connect -p rows", "NAME=VALUE"},
      {"solve connect -p rows=[1]", "is not a number"},
      {"solve connect -p rows=-1", "cannot be negative"},
      {"solve tic-tac-toe --show grundy", "partizan"},
      {"solve stupid-game --misere", "scoring"},
      {"run kayles", "no 'main'"},
  };
  for (const auto& [words, cause] : cases) {
    const Ran ran = zermelo(split(words, ' '));
    EXPECT_EQ(ran.code, 2) << words;
    EXPECT_EQ(ran.out, "") << words;
    EXPECT_THAT(ran.err, HasSubstr(cause)) << words;
  }
}

TEST(Solve, AnEmptyArgumentIsAnEmptyText) {
  const Files files;
  const std::string rules = files.write("t.game", "state s: str\nstate k: int = 1\nmove take if k > 0: k -= 1\n");
  EXPECT_EQ(json_from({"solve", rules, "", "3"})["position"], "\"\" 3");
}

}  // namespace
}  // namespace zermelo::test
