#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kTakeUpToK =
    "param k = 3\nconst period = k + 1\nstate n: int\nstate spare: int = 2 * k\n"
    "def left():\n    return n % period\nmove take(j in 1..min(k, n)): n -= j\n";

TEST(Table, SweepsParamsAndFieldsInTheOrderWritten) {
  const Files files;
  json expected;
  for (int k = 1; k <= 4; ++k) {
    for (int n = 0; n <= 2 * (k + 1); ++n) {
      if (n != k) expected.push_back({{"k", k}, {"n", n}, {"grundy", n % (k + 1)}});
    }
  }
  EXPECT_EQ(json_from({"table", files.write("g.game", kTakeUpToK), "k in 1..4, n in 0..2 * period if n != k", "--show",
                       "grundy"})["rows"],
            expected);
}

TEST(Table, AnInnerParamIsBackAtItsDefaultInAnOuterSequence) {
  const Files files;
  const json rows = json_from({"table", files.write("g.game", kTakeUpToK), "n in 1..2, k in k..k + 1"})["rows"];
  std::vector<int> ks;
  for (const json& row : rows) ks.push_back(row["k"]);
  EXPECT_THAT(ks, testing::ElementsAre(3, 4, 3, 4));
}

TEST(Table, CompilesOnceForASweptParam) {
  const Files files;
  files.write("g.game", kTakeUpToK);
  EXPECT_EQ(
      shell(
          "cd " + files.path() +
          "; XDG_CACHE_HOME=$PWD $Z table g.game k in 1..9, n in 0..9 --compile always >out && ls zermelo/*.so | wc -l")
          .out,
      "1\n");
}

TEST(Table, SweepsTuplesListsAndTheTurn) {
  EXPECT_EQ(json_from({"table", "wythoff", "(x, y) in [(3, 5), (3, 4)]"})["rows"],
            json::parse(R"([{"x":3,"y":5,"outcome":"lose"},{"x":3,"y":4,"outcome":"win"}])"));
  EXPECT_EQ(json_from({"table", "nim", "heaps in [[2, 1, 3]]"})["rows"],
            json::parse(R"([{"heaps":[2,1,3],"outcome":"lose"}])"));
  EXPECT_EQ(
      json_from({"table", "domineering", "rows in [2], cols in [1], turn in 0..1"})["rows"],
      json::parse(R"([{"rows":2,"cols":1,"turn":0,"outcome":"win"},{"rows":2,"cols":1,"turn":1,"outcome":"lose"}])"));
}

TEST(Table, TextStaysTextInCsvAndSvg) {
  const Files files;
  const std::string game = files.write("g.game", "state s: str\nmove cut if s: s = s[1:]\n");
  EXPECT_EQ(
      zermelo({"table", game, R"(s in ["=1+1", "a,\"b", "<&>"])", "--format", "csv", "--plot", files.file("p.svg")})
          .out,
      "s,outcome\n\"'=1+1\",lose\n\"a,\"\"b\",lose\n\"<&>\",win\n");
  EXPECT_THAT(contents(files.file("p.svg")),
              testing::AllOf(HasSubstr("&lt;&amp;&gt;"), testing::Not(HasSubstr("<&>"))));
}

TEST(Table, AHeatMapHasItsCellsAxesAndLegend) {
  const Files files;
  ASSERT_EQ(zermelo({"table", "wythoff", "x in 0..2, y in 0..2", "--plot", files.file("p.svg")}).code, 0);
  const std::string svg = contents(files.file("p.svg"));
  EXPECT_THAT(svg, HasSubstr("d=\"M1 0h1v1h-1M2 1h1v1h-1M0 2h1v1h-1\""));  // (1, 2), (2, 1) and (0, 0)
  for (const char* label : {">x<", ">y<", ">lose<", ">win<"}) EXPECT_THAT(svg, HasSubstr(label));
}

TEST(Sweep, BadOnesAreRefusedWithTheCause) {
  const std::pair<const char*, const char*> cases[] = {{"x in 3..1, y in 0..1", "empty"},
                                                       {"x in 0..3, y in 0..3 if x > 5", "empty"},
                                                       {"x in 0..3, z in 0..3", "no field or param 'z'"},
                                                       {"x in 0..3", "'y' has no start value"},
                                                       {"x in 0..y, y in 0..3", "'y' has no value here"},
                                                       {"x in 0..3, x in 0..3", "swept twice"},
                                                       {"x in ['a'], y in 0..3", "'x' is int"},
                                                       {"x in 5, y in 0..3", "sweep:1:6"},
                                                       {"x in 0..3, y in 0..3 // x", "x = 0"}};
  for (const auto& [sweep, cause] : cases) {
    for (const std::vector<std::string>& words : {std::vector<std::string>{"table", "wythoff", sweep},
                                                  {"check", "wythoff", sweep, "--claim", "True"},
                                                  {"pattern", "wythoff", sweep}}) {
      const Ran ran = zermelo(words);
      EXPECT_EQ(ran.code, 2) << sweep;
      EXPECT_THAT(ran.err, HasSubstr(cause));
    }
  }
}

TEST(Sweep, ALimitKeepsWhatWasDone) {
  const Files files;
  const std::string game = files.write("g.game", "state n: int\nmove go if n > 2: n += 1\n");
  const json table = json_from({"table", game, "n in 0..9", "--memory", "30M"}, 3);
  EXPECT_EQ(table["rows"].size(), 3);
  EXPECT_EQ(table["complete"], false);
  EXPECT_EQ(json_from({"check", game, "n in 0..9", "--claim", "outcome == LOSE", "--memory", "30M"}, 3),
            json::parse(R"({"holds":null,"checked":3,"counterexample":null})"));
  EXPECT_EQ(json_from({"pattern", game, "n in 0..9", "--memory", "30M"}, 3)["points"], 3);
}

TEST(Check, AClaimSeesConstsHelpersStartValuesAndQueries) {
  const Files files;
  const std::string game = files.write("g.game", kTakeUpToK);
  for (const char* claim :
       {"grundy == left() and spare == 2 * k and period == k + 1", "grundy(n + period) == grundy",
        "[m.j for m in best_moves(n)] == [left()] or outcome == LOSE",
        "grundy == mex([grundy(m.after) for m in moves(at(n))])",
        "all(m.after.n == n - m.j and m.name == 'take' for m in moves(n, 0))",
        "grundy(parts([(n, 0), (1, 0)])) == grundy ^ 1", "distance == 2 * (n // period) + (left() > 0)"}) {
    EXPECT_EQ(json_from({"check", game, "k in 1..4, n in 0..19", "--claim", claim})["checked"], 80) << claim;
  }
}

TEST(Check, GivesTheFirstCounterexampleWithBothSidesAndALine) {
  const json found = json_from({"check", "kayles", "n in 0..20", "--claim", "grundy == n"}, 1);
  EXPECT_EQ(found["counterexample"], json::parse(R"({"n":4})"));
  EXPECT_EQ(found["checked"], 5);
  EXPECT_EQ(found["sides"], json::parse(R"(["1","4"])"));
  EXPECT_EQ(found["line"].size() % 2, 1);  // the winner moves last
}

TEST(Check, AFaultyClaimIsBadInput) {
  const std::pair<const char*, const char*> cases[] = {{"grundy = 1", "=="},
                                                       {"gruny == 1", "gruny"},
                                                       {"margin == 0", "no margins"},
                                                       {"[1, 2][n] > 0", "n = 2"},
                                                       {"outcome", "claim:1:1"}};
  for (const auto& [claim, cause] : cases) {
    const Ran ran = zermelo({"check", "kayles", "n in 0..5", "--claim", claim});
    EXPECT_EQ(ran.code, 2) << claim;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

}  // namespace

}  // namespace zermelo::test
