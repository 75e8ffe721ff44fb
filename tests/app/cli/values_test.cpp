#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// Every key that is expected is there, with its value.
bool includes(const json& got, const json& expected) {
  if (expected.is_array()) return got.is_array() && std::ranges::equal(got, expected, includes);
  if (!expected.is_object()) return got == expected;
  bool holds = got.is_object();
  for (const auto& [key, value] : expected.items()) holds = holds && got.contains(key) && includes(got[key], value);
  return holds;
}

/// The expected values come from published tables or a separate naive solver.
TEST(Values, MatchTheirCases) {
  const std::string folder = source_path("tests/app/cli/values");
  for (const std::string& line : split(contents(folder + "/expected.jsonl"), '\n')) {
    if (line.empty()) continue;
    const json expected = json::parse(line);
    std::vector<std::string> arguments = expected["args"];
    for (std::string& argument : arguments) {
      if (const std::size_t at = argument.find("{here}"); at != std::string::npos) argument.replace(at, 6, folder);
    }
    SCOPED_TRACE(join(arguments, " "));
    const Ran ran = zermelo(arguments, expected.value("stdin", ""));
    ASSERT_EQ(ran.code, expected.value("exit", 0)) << ran.err;
    EXPECT_TRUE(!expected.contains("json") || includes(json::parse(ran.out), expected["json"])) << ran.out;
    EXPECT_EQ(ran.out, expected.value("stdout", ran.out));
    for (const json& words : expected.value("stderr", json::array()))
      EXPECT_THAT(ran.err, HasSubstr(words.get<std::string>()));
  }
}

TEST(Values, IntsWidenToThemInMain) {
  const Files files;
  const std::string rules = "state n: int\nmove take(k in [[1, 4], [2, 3]][turn]) if k <= n: n -= k\nmain:\n";
  const std::string program = rules + "    total = 0\n    for n in [1, 2, 4]: total += value(n)\n" +
                              "    print(total, sum(value(n) for n in [1, 2, 4]), 0 < value(4) < 1, [value(2), 3], "
                              "len({value(0), value(7)}))\n";
  EXPECT_EQ(zermelo({"run", files.write("a.game", program)}).out, "{5/2|3/2} {5/2|3/2} True [{1|0}, 3] 1\n");
  for (const char* line : {"max(value(1), value(2))", "sorted([value(1)])", "[value(1)] < [value(2)]",
                           "value(1) * value(2)", "value(1) // 2"})
    EXPECT_EQ(zermelo({"run", files.write("b.game", rules + "    print(" + line + ")\n")}).code, 2) << line;
}

TEST(Values, ArithmeticOnAnInfiniteMarginIsAFault) {
  const Files files;
  const std::string rules =
      "state n: int = 0\nendless favours 0\nmove stay: score 1 - turn\nmain:\n    total = 0\n    print([margin()], "
      "-INF)\n    ";
  for (const char* line : {"print(margin() - 1)", "total -= margin()", "print(sum([margin(), -1]))"}) {
    const Ran ran = zermelo({"run", files.write("a.game", rules + line + "\n")});
    EXPECT_EQ(ran.out, "[inf] -inf\n");
    EXPECT_THAT(ran.err, HasSubstr("can only be compared and negated")) << line;
  }
}

TEST(Values, ALongGameNeedsNoStackAndADeepValueIsALimit) {
  const Files files;
  const std::string count = files.write("count.game", "state n: int\nmove take if n > 0 and turn == 0: n -= 1\n");
  EXPECT_EQ(json_from({"solve", count, "300000", "--show", "value"})["value"], "300000");
  const std::string deep = files.write(
      "deep.game",
      "state n: int\nmove go if n > 0: n = n - 1 if turn == 0 else -1\nmove rest if n < 0 and turn == 1: n = 0\n");
  const Ran ran = zermelo({"solve", deep, "100000", "--show", "value"});
  EXPECT_EQ(ran.code, 3);
  EXPECT_THAT(ran.err, HasSubstr("too deep"));
}

TEST(Values, ALongOneIsCutShortOnlyForPeople) {
  const std::string sum = "+-1 +-2 +-4 +-8 +-16 +-32 +-64 +-128";
  EXPECT_THAT(zermelo({"calc", sum}).out, HasSubstr("...\n"));
  const std::string whole = json_from({"calc", sum})["value"];
  EXPECT_EQ(json_from({"calc", whole + " == " + sum})["holds"], true);
}

TEST(Values, PartsComeHottestFirstAndTheThermographIsDrawn) {
  const Files files;
  const Ran ran =
      zermelo({"solve", "domineering", "[[0], [0]] + [[0, 0, 0], [0, 0, 0]]", "--plot", files.file("t.svg")});
  EXPECT_THAT(ran.out, testing::ContainsRegex("2\\. .*\\{2\\|-1/2\\} +temperature 5/4\n +1\\. "));
  EXPECT_THAT(contents(files.file("t.svg")), HasSubstr("mean 7/4, temperature 5/4"));
}

TEST(Values, MisereKaylesByItsMovesAgreesWithItsFamily) {
  for (const char* position : {"100", "61 + 47 + 25"}) {
    EXPECT_EQ(json_from({"solve", "kayles", position, "--misere"})["outcome"],
              json_from({"solve", "octal:0.77", position, "--misere"})["outcome"]);
  }
  // The quotient has period 12.
  EXPECT_EQ(json_from({"solve", "octal:0.77", "1200000073", "--show", "genus"})["genus"],
            json_from({"solve", "kayles", "73", "--show", "genus"})["genus"]);
}

}  // namespace
}  // namespace zermelo::test
