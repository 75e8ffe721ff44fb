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

TEST(FalseSymmetry, VerifyFindsOneThatSpotChecksMiss) {
  const Files files;
  const std::string rules =
      "state x: 0..600 = 600\nstate y: 0..600 = 600\nmove left if x > 0: x -= 1\n"
      "move right if y > 0 and (x, y) != (odd, 205): y -= 1\nsymmetry: x, y = y, x\n";
  for (const int odd : {-1, 302}) {
    const std::string game = files.write("grid.game", "param odd = " + std::to_string(odd) + "\n" + rules);
    ASSERT_EQ(zermelo({"build", game, "-o", files.file("t.ztb"), "--threads", "1"}).code, 0);
    const Ran verified = zermelo({"verify", files.file("t.ztb")});
    if (odd < 0) {
      EXPECT_EQ(verified.code, 0) << verified.err;
    } else {
      expect_refused(verified, 1);
    }
  }
}

}  // namespace
}  // namespace zermelo::test
