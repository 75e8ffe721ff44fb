#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

/// The lines that the errors name.
std::vector<int> faulty_lines(const std::string& rules) {
  const Files files;
  const std::string path = files.write("t.game", rules);
  const Ran ran = zermelo({"solve", path, "1"});
  EXPECT_EQ(ran.code, 2);
  std::vector<int> lines;
  for (const std::string& line : split(ran.err, '\n')) {
    if (line.starts_with(path + ":") && line.find(": error: ") != std::string::npos)
      lines.push_back(std::stoi(line.substr(path.size() + 1)));
  }
  return lines;
}

TEST(SeveralErrors, ThoseOfEveryPassComeInFileOrder) {
  EXPECT_THAT(faulty_lines(R"(state n: int
move a: n = "text"
move b: n = n / 2
move c: n = unknown
move d(k in 5): n = k
move e: n = 0.5
)"),
              testing::ElementsAre(2, 3, 4, 5, 6));
}

TEST(SeveralErrors, NoneFollowsFromAnother) {
  EXPECT_THAT(faulty_lines(R"(from math import sqrt
state n: int
state m: flot
def half(x): return x / 2
move a:
    k = None
    n = half(k) + sqrt(k) + m
    xs = [missing]
    n = xs[0] + len(xs)
)"),
              testing::ElementsAre(1, 3, 4, 6, 8));
}

TEST(SeveralErrors, TwentyAreShownAtMost) {
  std::string rules = "state n: int\nmove a:\n";
  for (int i = 0; i < 30; ++i) rules += "    n = unknown" + std::to_string(i) + "\n";
  const std::vector<int> lines = faulty_lines(rules);
  ASSERT_EQ(lines.size(), 20U);
  EXPECT_EQ(lines.back(), 22);
}

}  // namespace
}  // namespace zermelo::test
