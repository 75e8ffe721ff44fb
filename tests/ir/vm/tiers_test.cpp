#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

/// Each test has an empty cache, and a compiler that adds a line to `calls` whenever it runs.
class Tiers : public testing::Test {
 protected:
  Ran script(const std::string& lines, const std::string& input = "") const {
    files_.write("calls", "");
    files_.write("cxx", "#!/bin/sh\necho >> '" + files_.file("calls") + "'\nexec c++ \"$@\"\n");
    return shell("cd '" + files_.path() + "'; chmod +x cxx; export XDG_CACHE_HOME=$PWD/cache CXX=$PWD/cxx\n" + lines,
                 input);
  }
  std::size_t compilations() const { return contents(files_.file("calls")).size(); }

  Files files_;
};

TEST_F(Tiers, ASmallGameNeedsNoCompilerAndSaysNothingOfOne) {
  const Ran ran = script("$Z solve tic-tac-toe && CXX=no-such-compiler $Z solve kayles 7 --json");
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("draw"), HasSubstr("\"grundy\":2")));
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(compilations(), 0);
}

TEST_F(Tiers, ALongRunWithoutACompilerSaysOnceThatOneWouldHelp) {
  files_.write("g.game", "state n: int\nmain:\n  print(sum(len([0] * 1000) for _ in range(150000)))\n");
  for (const std::string setting : {"CXX=no-such-compiler", "CXX= PATH=/nowhere"}) {
    const Ran ran = script(setting + " $Z run g.game");
    EXPECT_EQ(ran.out, "150000000\n");
    EXPECT_THAT(ran.err, testing::MatchesRegex("note: native code [^\n]*\n  hint: install g[^\n]*\n"));
  }
  EXPECT_EQ(script("$Z run g.game --compile never").err, "");
  EXPECT_EQ(compilations(), 0);
}

TEST_F(Tiers, AGameThatWantsAKernelIsSolvedWhenTheCompilerFailsOrHasNoRoom) {
  // (144, 233) is one of Wythoff's pairs, and a single pile is a nim-heap.
  files_.write("w.game",
               "state x: int\nstate y: int\nmove a(k in 1..x): x -= k\nmove b(k in 1..y): y -= k\n"
               "move both(k in 1..min(x, y)):\n  x -= k\n  y -= k\nmain: print(grundy(144, 233), grundy(0, 200))\n");
  files_.write("greedy", "#!/bin/sh\nexec python3 -c 'import time; kept = b\"x\" * 200_000_000; time.sleep(600)'\n");
  EXPECT_EQ(script("CXX=false $Z run w.game").out, "0 200\n");
  EXPECT_EQ(script("chmod +x greedy; CXX=$PWD/greedy $Z run w.game --memory 100M").out, "0 200\n");
}

TEST_F(Tiers, MainStartsAgainInNativeCodeWithNothingLostOrRepeated) {
  files_.write("g.game",
               "state n: int\nmove take(k in 1..2) if k <= n: n -= k\nmain:\n  total = 0\n"
               "  for i in range(read_int()):\n    total += read_int()\n"
               "    if i % 500000 == 0: print(i, total, outcome(i % 7))\n  print(total, read_word())\n");
  // The input is more than is kept for a second start, so it waits for the compiler; the next run finds the cache.
  const std::string run = "(echo 2000000; seq 2000000; echo end) | $Z run g.game";
  const std::string expected =
      "0 1 lose\n500000 125000750001 win\n1000000 500001500001 win\n1500000 1125002250001 win\n2000001000000 end\n";
  const Ran ran = script(run + " && " + run);
  EXPECT_EQ(ran.out, expected + expected) << ran.err;
  EXPECT_EQ(compilations(), 1);
  EXPECT_EQ(script("export CXX=no-such-compiler; " + run).out, expected);
}

TEST_F(Tiers, AHelperThatChangesALongListDoesNotCopyIt) {
  // Were it copied for each call, this would take days.
  files_.write("g.game",
               "state n: int\nmain:\n  xs = [0] * 1000000\n  rows = [[]]\n  def bump(i):\n    xs[i] += len(rows[0])\n"
               "    rows[0].append(i)\n  for i in range(1000000): bump(i)\n  print(sum(xs))\n");
  EXPECT_EQ(script("$Z run g.game --compile never --time-limit 600").out, "499999500000\n");
}

}  // namespace
}  // namespace zermelo::test
