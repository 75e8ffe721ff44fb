#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Stress : public testing::Test {
 protected:
  json run(const std::string& game, const std::string& generator, const std::string& program, int code,
           const std::string& timeout = "5") {
    return json_from({"stress", game, "--gen", "sh " + files_.write("gen", generator), "--program", program, "--runs",
                      "25", "--timeout", timeout, "-o", files_.file("failure")},
                     code);
  }
  static std::string awk(const std::string& script) { return "awk '" + script + "'"; }

  static constexpr const char* kSizes = "echo $(($1 % 3 + 1)); seq $(($1 % 7 + 1)) 20 | head -$(($1 % 3 + 1))";
  Files files_;
};

TEST_F(Stress, CatchesTheStupidGameEditorial) {
  const json failure = run(
      "stupid-game", kSizes,
      awk(R"(NR > 1 { print ($1 % 3 == 1 ? "Beautiful game" : $1 % 3 == 2 ? "Never playing this again" : "No words") })"),
      1)["failure"];
  EXPECT_EQ(failure["kind"], "wrong answer");
  EXPECT_EQ(failure["source"], "seed 3");  // seed 1 fails too, with two sizes
  EXPECT_EQ(contents(files_.file("failure")), "1\n4\n");
  EXPECT_EQ(failure["expected"], "No words");
  EXPECT_EQ(failure["got"], "Beautiful game");
}

TEST_F(Stress, CatchesTheGameWithNumbersEditorial) {
  const std::string generator =
      R"(awk -v seed=$1 'BEGIN { print 1; print 0; for (i = 1; i <= 16; ++i) printf "%d%s", 1 + (seed * i * i + i) % 11 % 4, i % 8 ? " " : "\n" }')";
  const std::string editorial = awk(
      R"(NR == 3 { split($0, mine) } NR == 4 { r = "Deal"; for (i in mine) for (j = 1; j <= 8; ++j) if (mine[i] + $j == 5) r = "Alice"; print r })");
  EXPECT_EQ(run("game-with-numbers", generator, editorial, 1)["failure"]["kind"], "wrong answer");
}

TEST_F(Stress, PassesARightProgramWhateverItsSpacing) {
  const std::string right = awk(
      R"(NR > 1 { printf "%s \r\n\n", $1 % 4 == 1 ? "Beautiful   game" : $1 % 4 == 3 ? "Never playing this again" : "No words" })");
  EXPECT_EQ(run("stupid-game", kSizes, right, 0), json::parse(R"({"agrees":true,"passed":25,"failure":null})"));
}

TEST_F(Stress, TellsCrashesTimeOutsAndFloodsApart) {
  EXPECT_THAT(run("stupid-game", "echo 1 1", "kill -SEGV $$", 1)["failure"]["detail"], HasSubstr("signal 11"));
  EXPECT_EQ(run("stupid-game", "echo 1 1", "echo Beautiful game; exit 3", 1)["failure"]["kind"], "crash");
  EXPECT_EQ(run("stupid-game", "echo 1 1", "sleep 100", 1, "0.1")["failure"]["kind"], "time-out");
  EXPECT_THAT(run("stupid-game", "echo 1 1", "yes", 1)["failure"]["detail"], HasSubstr("without end"));
  EXPECT_EQ(run("stupid-game", "echo 1 1", "echo Beautiful game too", 1)["failure"]["expected"], nullptr);
}

TEST_F(Stress, LeavesNoChildBehindNotEvenADaemon) {
  const std::string pid = files_.file("pid");
  run("stupid-game", "echo 1 1",
      "setsid sh -c 'echo $$ >" + pid + "; exec sleep 100' & while [ ! -s " + pid + " ]; do :; done", 1);
  EXPECT_NE(shell("kill -0 $(cat " + pid + ")").code, 0);
}

TEST_F(Stress, TakesFilesShortestFirstAndKeepsAnEarlierFailure) {
  files_.write("a.in", "2\n1\n3\n");
  files_.write("b.in", "1\n3\n");
  files_.write("b.out", "x");
  const std::string command = "cd " + files_.path() + "; $Z stress stupid-game --inputs . --program 'echo No words'";
  EXPECT_THAT(shell(command).out, HasSubstr("b.in"));
  EXPECT_THAT(shell(command).out, HasSubstr("failure-2.in"));
}

TEST_F(Stress, ItsOwnToolsFailingIsBadInput) {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"--gen", "false", "--program", "cat"}, "generator exited with code 1"},
      {{"--gen", "echo 1", "--program", "./no-such-program"}, "program cannot be run"},
      {{"--gen", "echo x", "--program", "cat"}, "seed 1"},
      {{"--inputs", files_.path(), "--program", "cat"}, "no input files"},
      {{"--program", "cat"}, "--gen"}};
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), {"stress", "stupid-game"});
    const Ran ran = zermelo(words);
    EXPECT_EQ(ran.code, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

}  // namespace

}  // namespace zermelo::test
