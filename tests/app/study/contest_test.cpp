#include <gtest/gtest.h>

#include "support/program.hpp"

// Public contest problems, named by judge and id. Each .out comes from a separate naive solver.
namespace zermelo::test {
namespace {

class Contest : public testing::TestWithParam<std::string> {};

TEST_P(Contest, MainPrintsTheJudgesAnswers) {
  const std::string stem = source_path("tests/app/study/contest/" + GetParam());
  const Ran ran = zermelo({"run", stem + ".game"}, contents(stem + ".in"));
  EXPECT_EQ(ran.code, 0) << ran.err;
  EXPECT_EQ(ran.out, contents(stem + ".out"));
}

TEST_P(Contest, TheExportedFilePrintsThemToo) {
  const std::string stem = source_path("tests/app/study/contest/" + GetParam());
  const Ran ran = exported({stem + ".game"}, contents(stem + ".in"));
  const bool has_misere_sums = GetParam() == "toph-game-of-tic-tac-toe-again";
  EXPECT_EQ(ran.code, has_misere_sums ? 2 : 0) << ran.err;
  EXPECT_EQ(ran.out, has_misere_sums ? "" : contents(stem + ".out"));
}

INSTANTIATE_TEST_SUITE_P(Problems, Contest, testing::ValuesIn(stems_in("tests/app/study/contest", ".in")),
                         [](const auto& entry) { return identifier(entry.param); });

}  // namespace
}  // namespace zermelo::test
