#include <gmock/gmock.h>

#include "base/platform/machine.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

constexpr const char* kEndless = "state n: int = 0\nmove grow(k in 1..2): n += k\n";
constexpr const char* kSpinning = "state n: int = 1\nmove spin:\n  while n > 0: n = 1\n";

class Stopping : public testing::Test {
 protected:
  std::string game(const std::string& rules) const { return files_.write("g.game", rules); }

  static void expect_limit(const Ran& ran, const char* limit) {
    EXPECT_EQ(ran.code, 3) << ran.err;
    EXPECT_THAT(ran.err, HasSubstr(limit));
  }

  Files files_;
};

TEST_F(Stopping, WhateverGrowsStopsAtTheMemoryLimit) {
  for (const char* rules : {kEndless, "state n: int = 0\nmove wide(k in 1..10**18): n = k\n",
                            "state n: int = 0\nmove loop(k in 0..1): n = n + k\n",
                            "state s: list of int = []\nmove grow: s.append(len(s))\n",
                            "state n: int = 0\nmove hoard:\n  xs = []\n  while True: xs.append([n] * 100)\n"}) {
    expect_limit(zermelo({"solve", game(rules), "--memory", "40M"}), "memory");
  }
}

TEST_F(Stopping, RowsAreStreamed) {
  const std::string chain = game("state n: int\nmove step if n > 0: n -= 1\n");
  // The last rows of 2 million, whose text alone would be over the limit.
  const std::string sweep = "\"$Z\" table " + chain + " n in 1..2000000 --memory 60M ";
  EXPECT_EQ(shell(sweep + "--json | tail -c 49").out, R"({"n":2000000,"outcome":"lose"}],"complete":true})"
                                                      "\n");
  EXPECT_EQ(shell(sweep + "--format csv | tail -n 2").out, "1999999,win\n2000000,lose\n");
}

TEST_F(Stopping, AFaultAfterRowsWerePrintedLeavesWholeJson) {
  const std::string rules = game("state n: int\nmove step if n > 0: n -= 1 + 0 // (n - 90000)\n");
  const nlohmann::json table = json_from({"table", rules, "n in 1..100000"}, 2);
  EXPECT_EQ(table["rows"].size(), 89999);
  EXPECT_EQ(table["complete"], false);
}

TEST_F(Stopping, AWaitThatNeverPollsEndsAtTheTimeLimit) {
  const std::string pipe = files_.file("rules.game");
  expect_limit(shell("mkfifo " + pipe + " && timeout 100 \"$Z\" solve " + pipe + " --time-limit 0.1"), "time limit");
}

TEST_F(Stopping, WithNoFlagMemoryStillStopsCleanly) {
  if (!kMemoryIsMeasurable) GTEST_SKIP() << "a sanitiser cannot run under a cap on address space";
  expect_limit(shell("ulimit -v 400000; \"$Z\" solve " + game(kEndless)), "memory");
}

TEST_F(Stopping, EveryKindOfLoopStopsAtTheTimeLimit) {
  for (const char* rules :
       {kSpinning, "state n: int = 1\nmove none(k in 1..10**18) if k < 0: n = k\n",
        "state n: int = 99\ndef f(k): return f(k - 1) ^ f(k - 2) ^ 1 if k > 0 else 0\nlose if f(n)\n",
        "state n: int = 60\nlose if any(len(s) > n for s in subsets(range(n)))\n"}) {
    expect_limit(zermelo({"solve", game(rules), "--time-limit", "1.5"}), "time limit");
  }
}

TEST_F(Stopping, WaitingForInputStopsAtTheTimeLimit) {
  expect_limit(shell("\"$Z\" run stupid-game --time-limit 1.5 < <(sleep 60)"), "time limit");
}

TEST_F(Stopping, RunawayRecursionIsALimitNotACrash) {
  expect_limit(zermelo({"solve", game("state n: int = 1\ndef f(k): return f(k + 1)\nlose if f(n) > 0\n")}),
               "recursion");
  expect_limit(zermelo({"solve", game("def f(k): return 1 + f(k + 1)\nstate n: int = f(0)\n")}), "recursion");
}

TEST_F(Stopping, CtrlCEndsTheWork) {
  const Ran ran = shell("timeout --preserve-status --foreground -s INT 2 \"$Z\" solve " + game(kSpinning));
  EXPECT_EQ(ran.code, 130);
  EXPECT_EQ(ran.err, "interrupted\n");
}

TEST_F(Stopping, CtrlCKeepsATablesFinishedRows) {
  const std::string rules = game("state n: int\nmove spin if n == 3:\n    while n > 0: n = n % 5 + 1\n");
  const std::string table = "\"$Z\" table " + rules + " n in 0..";
  const std::string interrupted = "timeout --preserve-status --foreground -s INT 2 " + table + "9";
  const std::string small = table + "2";
  for (const std::string format : {"", " --format csv"}) {
    const std::string finished = shell(small + format).out;
    const Ran ran = shell(interrupted + format);
    EXPECT_EQ(ran.code, 130);
    EXPECT_EQ(ran.out, finished);
  }
}

TEST_F(Stopping, ProgressShowsOnlyOnATerminal) {
  const std::string command = "\"$Z\" solve " + game(kSpinning) + " --time-limit 3";
  EXPECT_THAT(shell("TERM=xterm script -qec '" + command + "' /dev/null").out,
              testing::ContainsRegex("\r(solving|compiling)"));
  EXPECT_THAT(shell(command).err, testing::StartsWith("error: the time limit"));
}

TEST_F(Stopping, AnswersBeforeBadInputArePrinted) {
  const Ran ran = zermelo({"run", "game-with-numbers", "-p", "cards=2"}, "2\n0\n0 0\n1 1\n1\n1 7\n1 2\n");
  EXPECT_EQ(ran.code, 2);
  EXPECT_EQ(ran.out, "Alice\n");
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("7 is outside 0..4"), HasSubstr("'theirs'"), HasSubstr("line 7: 1 2")));
}

}  // namespace
}  // namespace zermelo::test
