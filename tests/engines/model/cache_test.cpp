#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

/// Each test has an empty cache, and a compiler that adds a line to $CALLS whenever it runs.
class Cache : public testing::Test {
 protected:
  Ran script(const std::string& lines) const {
    files_.write("cxx", "#!/bin/sh\necho >> \"$CALLS\"\nexec c++ \"$@\"\n");
    return shell(
        "cd '" + files_.path() + "'; chmod +x cxx; export XDG_CACHE_HOME=$PWD/cache CXX=$PWD/cxx CALLS=$PWD/calls\n" +
        "grundy() { \"$Z\" solve \"$@\" --compile always --json | grep -o '\"grundy\":[0-9]*' | head -1; }\n" + lines);
  }
  std::size_t compilations() const { return contents(files_.file("calls")).size(); }

  Files files_;
};

TEST_F(Cache, CommentsPositionsAndRunTimeParamsCauseNoRecompile) {
  const Ran ran = script(R"("$Z" games happy-face > a.game; (echo '# a comment'; cat a.game) > b.game
                            grundy a.game 9; grundy b.game 10; grundy b.game 9 -p a=2 -p b=2 -p c=2; grundy a.game 1 + 2)");
  EXPECT_EQ(ran.out, "\"grundy\":1\n\"grundy\":0\n\"grundy\":0\n\"grundy\":1\n") << ran.err;
  EXPECT_EQ(compilations(), 1);
}

TEST_F(Cache, ADamagedModuleIsRebuilt) {
  const Ran ran = script(R"(grundy kayles 5; module=$(echo cache/zermelo/*.so)
                            truncate -s 3000 $module; grundy kayles 5
                            printf x | dd of=$module bs=1 seek=4500 conv=notrunc status=none; grundy kayles 5
                            rm $module; mkdir $module; grundy kayles 5; grundy kayles 5)");
  EXPECT_THAT(ran.out, testing::MatchesRegex("(\"grundy\":4\n){5}")) << ran.err;
  EXPECT_EQ(compilations(), 4);
}

TEST_F(Cache, SlowProofsOfSymmetriesAreKeptOnlyForTheirOwnRules) {
  const Ran ran = script(R"("$Z" games chess-endings > a.game; sed 's/s ^ 7/s ^ 6/' a.game > b.game
                            proof() { "$Z" solve "$@" --totals --explain 2>&1 | grep -o 'by a longer try$\|earlier run'; }
                            proof a.game -p men=KkBN --time-limit 200; proof a.game -p men=KkBN --time-limit 1
                            echo other; proof a.game -p men=KkRN --time-limit 0.2; proof b.game -p men=KkBN)");
  EXPECT_EQ(ran.out, "by a longer try\nearlier run\nother\n");
}

TEST_F(Cache, RunsThatEndBeforeTheCompilerDoNotStaySlow) {
  files_.write("sum.game",
               "state n: int\nmove take if n > 0: n -= 1\nmain: print(sum(i % 7 for i in range(21000000)))\n");
  // In the first run this compiler never ends.
  files_.write("late", "#!/bin/sh\n[ -e waited ] || exec sleep 1000\nexec c++ \"$@\"\n");
  const Ran ran = script(R"(chmod +x late; export CXX=$PWD/late; "$Z" run sum.game; cat cache/zermelo/*.txt | cut -c1-8
                            touch waited; "$Z" run sum.game; ls cache/zermelo/*.so | wc -l)");
  EXPECT_THAT(ran.out, testing::MatchesRegex("63000000\n[0-9]{8}\n63000000\n1\n")) << ran.err;
}

TEST_F(Cache, AnUnusableCacheCostsAWarning) {
  const Ran ran = script("touch cache; grundy kayles 5");
  EXPECT_EQ(ran.out, "\"grundy\":4\n");
  EXPECT_THAT(ran.err, HasSubstr("XDG_CACHE_HOME"));
}

TEST_F(Cache, IsPrivateToItsUser) {
  EXPECT_EQ(script("mkdir -p cache/zermelo; chmod 777 cache/zermelo; grundy kayles 5; stat -c %a cache/zermelo").out,
            "\"grundy\":4\n700\n");
}

TEST_F(Cache, TwentyProcessesShareAnEmptyOne) {
  const Ran ran = script("for i in $(seq 20); do grundy kayles 5 & done; wait; ls cache/zermelo | wc -l");
  EXPECT_THAT(ran.out, testing::MatchesRegex("(\"grundy\":4\n){20}1\n"));
  EXPECT_EQ(ran.err, "");
}

TEST_F(Cache, TheModulesUsedLongestAgoGoWhenItIsFull) {
  const Ran ran = script(R"(mkdir -p cache/zermelo; truncate -s 200M cache/zermelo/{old,recent}.so
                            touch -d yesterday cache/zermelo/old.so; grundy kayles 5; ls cache/zermelo)");
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("recent.so"), testing::Not(HasSubstr("old.so"))));
}

TEST_F(Cache, InsistingOnAMissingOrBrokenCompilerGetsAdvice) {
  for (const std::string setting : {"CXX=no-such-compiler", "CXX= PATH=/nowhere", "CXX=false"}) {
    const Ran ran = script(setting + " \"$Z\" solve kayles 5 --compile always");
    EXPECT_EQ(ran.code, 2) << setting;
    EXPECT_THAT(ran.err, HasSubstr("install g++"));
  }
}

TEST_F(Cache, UsersTextNeverBecomesCode) {
  files_.write("$(touch x) 'a'.game", R"game("*/ #include <marker_description>"
state marker_field: str = "\"); marker_text(); //\\"
def marker_helper(int): return int + "??/\n"
move marker_move(char in [1]) if len(marker_field) < 25: marker_field = marker_helper(marker_field)
)game");
  files_.write("spy",
               "#!/bin/sh\nfor word; do case $word in *.cpp) cp \"$word\" seen.cpp; esac; done\nexec c++ \"$@\"\n");
  const Ran ran = script("chmod +x spy; CXX=$PWD/spy grundy ./*.game; grep -c marker_ seen.cpp; ls x");
  EXPECT_EQ(ran.out, "\"grundy\":1\n0\n") << ran.err;
}

}  // namespace
}  // namespace zermelo::test
