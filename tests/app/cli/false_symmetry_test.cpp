#include <gmock/gmock.h>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

void expect_refused(const Ran& ran, int code = 2) {
  EXPECT_EQ(ran.code, code) << ran.out;
  EXPECT_THAT(ran.err, HasSubstr("this symmetry is false"));
}

TEST(FalseSymmetry, ASortIsCheckedFromThePositionAskedAbout) {
  const Files files;
  const std::string game = files.write("sort.game",
                                       "state a: int\nstate b: int\nmove left(k in 1..2) if k <= a: a -= k\n"
                                       "move right if b > 0: b -= 1\nsymmetry: a, b = min(a, b), max(a, b)\n"
                                       "main: print(outcome(3, 0))\n");
  expect_refused(zermelo({"solve", game, "3 0"}));
  expect_refused(zermelo({"run", game}));
  expect_refused(zermelo({"table", game, "a in 3..3, b in 0..0"}));
  expect_refused(zermelo({"build", game, "3 0", "-o", files.file("t.ztb")}));
  EXPECT_EQ(json_from({"solve", game, "3 0", "--no-symmetry"})["outcome"], "lose");
}

TEST(FalseSymmetry, AOneWayMapIsCheckedOnPositionsThatNoRepresentativeLeadsTo) {
  // Each position with the flag set maps to one without. They differ only two moves after the flag is set.
  const Files files;
  const std::string game = files.write("flag.game",
                                       "state n: int = 6\nstate flag: bool = False\n"
                                       "move take if n > 0 and not (flag and n == 3): n, flag = n - 1, True\n"
                                       "symmetry: flag = False\n");
  expect_refused(zermelo({"solve", game}));
  expect_refused(zermelo({"solve", game, "--totals"}));
}

// The exception lies far beyond the positions that a sample takes. From [n, n + 1] the game lasts n moves.
constexpr const char* kFarException =
    "state h: list of int = [20000, 20001]\nwin if h == [1001, 1000]\n"
    "move both if min(h) > 0: h = [v - 1 for v in h]\nsymmetry: h = h[::-1]\n";

TEST(FalseSymmetry, OneThatASampleMissesChangesNoAnswer) {
  const Files files;
  const std::string game = files.write("far.game", kFarException);
  const nlohmann::json solved = json_from({"solve", game});
  EXPECT_EQ(solved["outcome"], "lose");
  EXPECT_EQ(solved["distance"], 20'000);
  EXPECT_FALSE(solved.contains("symmetry"));
  expect_refused(zermelo({"solve", game, "--totals"}));
  expect_refused(zermelo({"build", game, "-o", files.file("t.ztb")}));
}

TEST(FalseSymmetry, TrustIsStatedAndStaysWithATable) {
  const Files files;
  const std::string game = files.write("far.game", kFarException);
  const Ran trusted = zermelo({"solve", game, "--trust-symmetry"});
  EXPECT_THAT(trusted.out, HasSubstr("trusted"));
  EXPECT_THAT(trusted.err, HasSubstr("trusted"));
  const std::string table = files.file("t.ztb");
  EXPECT_EQ(json_from({"build", game, "-o", table, "--threads", "1", "--trust-symmetry"})["symmetry"], "trusted");
  EXPECT_EQ(json_from({"solve", table})["symmetry"], "trusted");
  EXPECT_EQ(json_from({"table", table, "h in [[5000, 5001]]"})["symmetry"], "trusted");
  expect_refused(zermelo({"verify", table}), 1);
  EXPECT_FALSE(json_from({"solve", "nim", "[1]", "--trust-symmetry"}).contains("symmetry"));
}

TEST(FalseSymmetry, ATableOfTheFirstReleaseIsCheckedWhenItIsOpened) {
  const std::string table = source_path("tests/released/false-symmetry.ztb");
  expect_refused(zermelo({"solve", table}));
  EXPECT_EQ(json_from({"solve", table, "--trust-symmetry"})["symmetry"], "trusted");
}

}  // namespace
}  // namespace zermelo::test
