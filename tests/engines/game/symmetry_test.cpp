#include <gmock/gmock.h>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

std::uint64_t classes(const std::string& rules) {
  Loaded loaded(rules);
  return loaded.solver.totals({}, true).positions;
}

bool is_tabulated(const std::string& rules) {
  Loaded loaded(rules);
  return SymmetryGroup(*loaded.game, loaded.budget).is_tabulated();
}

TEST(Symmetry, ClassesAreThoseOfBurnsidesLemma) {
  const std::string board = "state b: grid[3, 3] of 0..2\nsymmetry: b = mirror(b)\nsymmetry: b = transpose(b)\n";
  EXPECT_TRUE(is_tabulated(board));
  EXPECT_EQ(classes(board), 2862);  // (3^9 + 4 * 3^6 + 3^5 + 2 * 3^3) / 8

  const std::string necklace = "state s: list[8] of bool\nsymmetry: s = s[1:] + s[:1]\n";
  EXPECT_TRUE(is_tabulated(necklace));
  EXPECT_EQ(classes(necklace), 36);  // OEIS A000031

  const std::string complemented = necklace + "symmetry: s = [not x for x in s]\n";
  EXPECT_TRUE(is_tabulated(complemented));
  EXPECT_EQ(classes(complemented), 20);  // OEIS A000013
}

TEST(Symmetry, ALargeGroupIsWalkedInstead) {
  const std::string shuffles =
      "state s: list[7] of bool\nsymmetry: s = s[1:] + s[:1]\nsymmetry: s[0], s[1] = s[1], s[0]\n";
  EXPECT_FALSE(is_tabulated(shuffles));
  EXPECT_EQ(classes(shuffles), 8);
}

TEST(Symmetry, OneThatLooksAtTheCellsIsNeverTabulated) {
  // On keys with one bit set, this looks like the identity.
  const std::string rules = "state s: list[3] of bool\nsymmetry:\n  if s[0] and s[1]: s = s[::-1]\n";
  EXPECT_FALSE(is_tabulated(rules));
  EXPECT_EQ(classes(rules), 7);
}

TEST(Symmetry, ARewriteThatCannotBeUndoneStillMergesItsClass) {
  EXPECT_EQ(classes("state s: list[3] of 0..3\nsymmetry: s = sorted(s)\n"), 20);
}

TEST(Symmetry, OneThatFailsOnlyDeepInTheGameIsCaught) {
  Loaded loaded(
      "state x: 0..40 = 40\nstate y: 0..40 = 40\nmove left if x > 0: x -= 1\n"
      "move right if y > 0 and (x, y) != (2, 5): y -= 1\nsymmetry: x, y = y, x\n");
  EXPECT_THAT([&] { loaded.solver.value(loaded.position()); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("2 5")));
}

TEST(Symmetry, AlphaBetaChecksThePositionsThatItLooksUp) {
  Loaded loaded(
      "state x: 0..9 = 9\nstate y: 0..9 = 9\nmove left if x > 0: x -= 1\n"
      "move right if y > 0 and (x, y) != (7, 8): y -= 1\nsymmetry: x, y = y, x\n");
  SymmetricGame symmetric(*loaded.game, loaded.budget, SymmetryUse::Trusted);
  Meter meter;
  meter.allow_any();
  AlphaBeta search(*loaded.game, &symmetric, meter, loaded.budget);
  EXPECT_THROW(search.solve(loaded.position().parts[0], Request::Distance), FalseSymmetry);
}

}  // namespace
}  // namespace zermelo::test
