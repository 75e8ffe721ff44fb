#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

const std::string kNim = "state heaps: bag of int\nmove take(h in heaps, k in 1..h): heaps.replace(h, h - k)\n";
const std::string kTakeUpTo = "param k = 3\nstate n: int\nmove take(j in 1..min(k, n)): n -= j\n";
const std::string kAskEach = "main:\n    while not at_end(): print(outcome(read_int()))\n";

class Guess : public testing::Test {
 protected:
  std::string game(const std::string& rules) const { return files_.write("g.game", rules); }

 private:
  Files files_;
};

// Bouton's theorem.
TEST_F(Guess, AnExportedLawSearchesSmallPositionsOutsideItsDomain) {
  // Below 10 there is no move, so the law of the sweep is false there.
  const std::string path = game("state n: int\nmove take(k in 1..2) if n >= 10: n -= k\n" + kAskEach);
  const Ran ran = exported({path, "--guess", "n in 20..200"}, "3000000000000 3000000000001 4 10 12");
  EXPECT_EQ(ran.out, "lose\nwin\nlose\nwin\nlose\n") << ran.err;
}

TEST_F(Guess, AnswersNimAtAnySizeAndOnlyWithTheFlag) {
  const std::string path =
      game(kNim + "main:\n    for _ in range(read_int()): print(outcome(read_ints(read_int())))\n");
  const std::string input = "3\n2 3 3\n3 1000000000000000000 1000000000000000001 1\n2 9223372036854775807 5\n";
  const Ran guessed = zermelo({"run", path, "--guess"}, input);
  EXPECT_EQ(guessed.out, "lose\nlose\nwin\n");
  EXPECT_THAT(guessed.err, HasSubstr("xor(heaps)"));
  EXPECT_THAT(guessed.err, HasSubstr("It is proved"));
  EXPECT_EQ(exported({path, "--guess"}, input).out, guessed.out);

  const Ran refused = zermelo({"run", path, "--time-limit", "3", "--memory", "200M"}, input);
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("--guess"));
}

TEST_F(Guess, SolveGivesTheLawItsProofAndTheMove) {
  const std::string path = game(kTakeUpTo);
  const json answer = json_from({"solve", path, "1000000000000000002", "--guess", "n in 0..60"});
  EXPECT_EQ(answer["outcome"], "win");
  EXPECT_EQ(answer["law"]["status"], "proved");
  EXPECT_EQ(answer["best"], json::parse(R"-([{"move": "take(2)", "position": "1000000000000000000"}])-"));
  EXPECT_EQ(json_from({"solve", path, "1000000000000000002", "--guess", "n in 0..60"}), answer);
  EXPECT_EQ(json_from({"solve", path, "8", "--guess"})["law"], nullptr);
}

TEST_F(Guess, BestMovesInMainFollowTheLaw) {
  const std::string path = game(kTakeUpTo + "main:\n    print([m.j for m in best_moves(read_int())])\n");
  EXPECT_EQ(zermelo({"run", path, "--guess"}, "1000000000000000003").out, "[3]\n");
  EXPECT_EQ(exported({path, "--guess"}, "1000000000000000003").out, "[3]\n");
}

// The law is found by running `main` with its queries cut out, and what stands in for their answers must be usable.
TEST_F(Guess, MainMayUseEveryKindOfAnswer) {
  const std::vector<std::pair<std::string, std::string>> uses{
      {"at(6).n, at(6).turn", "6 0"},
      {"at(6), parts([1, 2])", "6 1 + 2"},
      {"[m.after.n for m in best_moves(at(6))]", "[4]"},
      {"value(3) + value(2), temperature(value(3)), value(3) > 0", "* 0 False"}};
  for (const auto& [use, expected] : uses) {
    const std::string path = game(fmt::format("{}main:\n    print(outcome(read_int()) == WIN, {})\n", kTakeUpTo, use));
    const Ran ran = zermelo({"run", path, "--guess"}, "1000000000000000003");
    EXPECT_EQ(ran.out, "True " + expected + "\n") << use << ran.err;
  }
}

TEST_F(Guess, ALawForOneValueOfAParamIsNotUsedForAnother) {
  const std::string path = game(kTakeUpTo + "main:\n    k, n = read_int(), read_int()\n    print(outcome(n))\n");
  const std::string input = "6 1000000000000000000";  // a win, though a multiple of 4
  const Ran ran = zermelo({"run", path, "--guess", "n in 0..60", "--time-limit", "60", "--memory", "100M"}, input);
  EXPECT_EQ(ran.code, 3);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, HasSubstr("k == 3"));
  const Ran submitted = exported({path, "--guess", "n in 0..60"}, input);
  EXPECT_EQ(submitted.out, "");
  EXPECT_THAT(submitted.err, HasSubstr("k == 3"));
  EXPECT_EQ(zermelo({"run", path, "--guess"}, input).out, "win\n");
}

// Wythoff's pairs are floor(k phi) and that plus k. Here k = 10^18.
TEST_F(Guess, ALawIsWorkedOutBeyond64Bits) {
  const std::string path = game(contents(source_path("games/wythoff.game")) +
                                "main:\n    while not at_end(): print(outcome(read_int(), read_int()))\n");
  const std::string input = "1618033988749894848 2618033988749894848 1618033988749894849 2618033988749894849";
  EXPECT_EQ(zermelo({"run", path, "--guess", "x in 0..40, y in 0..40"}, input).out, "lose\nwin\n");
  EXPECT_EQ(exported({path, "--guess", "x in 0..40, y in 0..40"}, input).out, "lose\nwin\n");
}

TEST_F(Guess, AFarExceptionInTheRulesIsNeverGuessedOver) {
  const std::string path = game("state n: int\nlose if n == 123456789013\nmove take if n > 0: n -= 1\n" + kAskEach);
  const Ran ran = zermelo({"run", path, "--guess", "--memory", "100M"}, "123456789015");
  EXPECT_THAT(ran.out, Not(HasSubstr("win")));
  EXPECT_EQ(ran.code, ran.out.empty() ? 3 : 0);
}

TEST_F(Guess, ARuleThatNoTestUsesLeavesNoLaw) {
  const std::string main = "main:\n    print(outcome(read_ints(read_int())))\n";
  for (const char* rule : {"move clear if len(heaps) > 0 and heaps.count(max(heaps)) >= 64: heaps = []\n",
                           "win if heaps == list(1..64)\n"}) {
    const Ran ran =
        zermelo({"export", game(std::string(kNim).append(rule).append(main)), "--guess", "heaps in bags(0..5, 1..3)"});
    EXPECT_EQ(ran.code, 3);
    EXPECT_THAT(ran.err, HasSubstr("in line 3"));
  }
}

TEST_F(Guess, ARareMoveRefutesALaw) {
  const std::string path = game(kNim +
                                "move clear if heaps.count(heaps[-1]) >= 8 and heaps[-1] > 0: heaps = [0]\nmain:\n    "
                                "print(outcome(read_ints(8)))\n");
  const Ran ran = exported({path, "--guess", "heaps in bags(0..7, 1..4)"}, "1 1 1 1 1 1 1 1");
  EXPECT_EQ(ran.out, ran.code == 0 ? "win\n" : "");
  EXPECT_THAT(ran.code, testing::AnyOf(0, 3));
}

// The first player takes 1 or 2, and the second up to 3, so the first wins only at 1 and 2.
TEST_F(Guess, AnExportedLawCoversBothTurnsIfMainNeedsThem) {
  const std::string path = game(
      "state n: int\nmove take(k in 1..2 + turn) if k <= n: n -= k\nmain:\n    for n in read_ints(2): print([m.k for m "
      "in best_moves(n)], outcome(n))\n");
  EXPECT_EQ(exported({path, "--guess", "n in 0..40"}, "2 1000000000000").out, "[2] win\n[1, 2] lose\n");
}

TEST_F(Guess, WithNoLawNothingIsGuessed) {
  const std::string path = game("state n: int\nmove take(k in 1..isqrt(n)): n -= k * k\n" + kAskEach);
  const Ran ran = zermelo({"run", path, "--guess", "n in 0..60", "--memory", "100M"}, "2 1000000000000");
  EXPECT_EQ(ran.code, 3);
  EXPECT_EQ(ran.out, "lose\n");
  EXPECT_THAT(ran.err, HasSubstr("no law was found"));
}

// Codeforces 1425A: the editorial's greedy play gives these margins.
TEST_F(Guess, AMarginFollowsARecurrence) {
  const std::string path = game(
      "state n: int\nmove one if n > 0:\n    score 1\n    n -= 1\nmove half if n > 0 and n % 2 == 0:\n    score n // "
      "2\n    n //= 2\n"
      "main:\n    print(margin(read_int()))\n");
  const std::int64_t start = 999'999'999'999'999'992;
  std::int64_t margin = 0;
  for (std::int64_t left = start, sign = 1; left > 0; sign = -sign) {
    const std::int64_t taken = left % 4 == 2 || left == 4 ? left / 2 : 1;
    margin += sign * taken;
    left -= taken;
  }
  EXPECT_EQ(exported({path, "--guess", "n in 0..2000"}, std::to_string(start)).out, std::to_string(margin) + "\n");
}

TEST_F(Guess, AnUnquotedSweepIsExplained) {
  const Ran ran = zermelo({"solve", game(kTakeUpTo), "5", "--guess", "n", "in", "0..9"});
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("quotes"));
}

TEST_F(Guess, SweepCommandsMakeTheirOwnSweep) {
  const std::string path = game(kTakeUpTo);
  EXPECT_EQ(json_from({"check", path, "--claim", "grundy == n % 4"})["holds"], true);
  EXPECT_EQ(json_from({"check", path, "--claim", "grundy == n % 5"}, 1)["counterexample"]["n"], 4);
  EXPECT_EQ(json_from({"pattern", path})["laws"][0]["formula"], "LOSE if n % 4 == 0 else WIN");
  EXPECT_EQ(json_from({"table", path})["rows"][4], json::parse(R"({"n": 4, "outcome": "lose"})"));
}

}  // namespace
}  // namespace zermelo::test
