#include "base/platform/process.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

class ChildStatus : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override { std::signal(SIGCHLD, GetParam() ? SIG_IGN : SIG_DFL); }
  void TearDown() override { std::signal(SIGCHLD, SIG_DFL); }

  Budget budget_;
};

TEST_P(ChildStatus, IsKnownWhetherOrNotSigchldIsIgnored) {
  const Files files;
  const Command failing{.words = {"sh", "-c", "cat; echo \"$1\" >&2; exit 7", "sh", "a b"},
                        .input = files.write("in", "text"),
                        .output = files.file("out"),
                        .errors = files.file("err")};
  EXPECT_EQ(run_command(failing, budget_).code, 7);
  EXPECT_EQ(contents(failing.output) + contents(failing.errors), "texta b\n");
  EXPECT_TRUE(run_command({{"true"}}, budget_).succeeded());
  EXPECT_EQ(run_command({{"sh", "-c", "kill -TERM $$"}}, budget_).signal, SIGTERM);
  EXPECT_TRUE(run_command({.words = {"sleep", "100"}, .seconds = 0.05}, budget_).timed_out);
  EXPECT_THROW(run_command({{files.file("absent")}}, budget_), Error);
}

INSTANTIATE_TEST_SUITE_P(Process, ChildStatus, testing::Bool());

TEST(Process, StressSeesACrashThoughSigchldIsIgnored) {
  const Files files;
  const std::string game = files.write("t.game", "state n: int\nmain: print(read_int())\n");
  const Ran ran = shell("env --ignore-signal=CHLD \"$Z\" stress " + game + " --gen echo --program 'cat; exit 7' -o " +
                        files.file("failed"));
  EXPECT_EQ(ran.code, 1);
  EXPECT_THAT(ran.out, testing::HasSubstr("exited with code 7"));
}

}  // namespace
}  // namespace zermelo::test
