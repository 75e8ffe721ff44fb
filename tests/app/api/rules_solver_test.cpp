#include <gmock/gmock.h>

#include <future>
#include <zermelo/zermelo.hpp>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(RulesSolver, CanonicalFormsOutliveItAndAdd) {
  const CanonicalForm board = RulesSolver::open("domineering", {{{"rows", "2"}, {"cols", "3"}}}).canonical_form();
  EXPECT_EQ(board.text(), "{2|-1/2}");
  EXPECT_EQ(board.temperature().text(), "5/4");
  EXPECT_EQ(board.right_options().at(0).text(), "-1/2");
  EXPECT_EQ(board + board, CanonicalForm::parse("3/2"));
  EXPECT_EQ(board <=> 0, std::partial_ordering::unordered);
  EXPECT_LT(board - 3, 0);
  EXPECT_EQ((3 * CanonicalForm::parse("^*")).atomic_weight(), CanonicalForm(3));
  EXPECT_THAT([] { RulesSolver::open("tic-tac-toe").canonical_form(); },
              ThrowsMessage<Exception>(HasSubstr("stuck draws")));
}

TEST(RulesSolver, AnswersFromRulesAndFromTheirTable) {
  const Files files;
  const std::string rules =
      files.write("t.game", "param most = 2\nstate n: int = 10\nmove take(k in 1..most) if k <= n: n -= k\n");
  ASSERT_EQ(zermelo({"build", rules, "-p", "most=3", "-o", files.file("t.ztb")}).code, 0);
  for (const std::string& game : {rules, files.file("t.ztb")}) {
    RulesSolver solver = RulesSolver::open(game, {{{"most", "3"}}});
    EXPECT_EQ(solver.value(), (Value{Outcome::Win, 5, 2}));
    EXPECT_EQ(solver.grundy("7 + 1"), 2);
    EXPECT_EQ(solver.best_move()->move.name, "take(2)");
    EXPECT_EQ(solver.moves("5")[0].move.after, "4");
    EXPECT_EQ(solver.moves("5")[1].value.outcome, Outcome::Lose);
    EXPECT_EQ(solver.totals(), (Totals{11, 8, 3, 0, 5}));
    EXPECT_FALSE(solver.best_move("0"));
  }
  EXPECT_EQ(RulesSolver::open(rules, {.misere = true}).value().outcome, Outcome::Lose);
  EXPECT_THAT([&] { RulesSolver::open(files.file("t.ztb"), {.misere = true}); },
              ThrowsMessage<Exception>(HasSubstr("conflicts")));
}

TEST(RulesSolver, OutlivesFaultsAndCanBeCancelled) {
  EXPECT_THAT([] { RulesSolver::from_text("state n: itn\n"); }, ThrowsMessage<Exception>(HasSubstr("rules:1:10")));
  RulesSolver solver =
      RulesSolver::from_text("state n: int\nmove m if n != 0:\n    while n > 1: n = n % 5 + 2\n    n = 1 // (n + 1)\n");
  EXPECT_THAT([&] { solver.value("-1"); }, ThrowsMessage<Exception>(HasSubstr("by zero")));
  std::future<Value> endless = std::async(std::launch::async, [&] { return solver.value("2"); });
  while (endless.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) solver.cancel();
  EXPECT_THAT([&] { endless.get(); },
              testing::Throws<Exception>(testing::Property(&Exception::kind, ErrorKind::Interrupted)));
  EXPECT_EQ(solver.value("1").outcome, Outcome::Win);
}

TEST(RulesSolver, KeepsTheWarningsThatTheProgramPrints) {
  const Files files;
  const std::string game =
      files.write("t.game", "state n: int = 2\nstuck draws\nmove m if n > 0:\n    score 1\n    n -= 1\n");
  const std::vector<std::string> warnings = RulesSolver::open(game).warnings();
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0] + "\n", zermelo({"solve", game}).err);
  EXPECT_THAT(RulesSolver::open("tic-tac-toe").warnings(), testing::IsEmpty());
  EXPECT_THAT(RulesSolver::open("tic-tac-toe", {}, {.trust_symmetry = true}).warnings(),
              testing::ElementsAre(HasSubstr("trusted")));
}

TEST(RulesSolver, RecursesAsDeeplyAsTheProgram) {
  const Files files;
  const std::string game = files.write("t.game",
                                       "def depth(k): return 0 if k == 0 else 1 + depth(k - 1) % 1000003\n"
                                       "state n: int = depth(8000) + 292000\nwin if depth(n) == n\n");
  const Ran ran = zermelo({"solve", game, "--json"});
  if (ran.code != 0) GTEST_SKIP() << "a sanitiser's frames are too large: " << ran.err;
  EXPECT_EQ(RulesSolver::open(game).outcome(), Outcome::Win);
}

TEST(RulesSolver, SolversOnSeparateThreadsShareNothing) {
  const auto wins = [](int most) {
    RulesSolver solver = RulesSolver::from_text(
        "param most = 1\nstate h: list of int\nmove take(k in 1..most) if k <= h[0]: h = [h[0] - k]\n",
        {{{"most", std::to_string(most)}}});
    return solver.totals("[5999]").win;
  };
  std::vector<std::future<std::uint64_t>> counts;
  for (const int most : {1, 2, 2, 3}) counts.push_back(std::async(std::launch::async, wins, most));
  for (const int expected : {4500, 4000, 4000, 3000}) {
    EXPECT_EQ(counts.back().get(), expected);
    counts.pop_back();
  }
}

}  // namespace

}  // namespace zermelo::test
