// The limits that docs/language.md states. Each refusal must fit under a cap on memory and processor time.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/platform/machine.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

std::string times(int count, const std::string& text) {
  std::string whole;
  while (count-- > 0) whole += text;
  return whole;
}

/// `pattern` for each of 0 .. count - 1, with that number as {0} and the next as {1}.
std::string numbered(int count, const char* pattern) {
  std::string whole;
  for (int i = 0; i < count; ++i) whole += fmt::format(fmt::runtime(pattern), i, i + 1);
  return whole;
}

std::string nested_blocks(int depth) {
  std::string rules = "move deep if n > 0:\n";
  for (int i = 1; i <= depth; ++i) rules += times(i, " ") + "if n > 0:\n";
  return rules + times(depth + 1, " ") + "n = 1\n n = 0\n";
}

Ran solve_under_caps(const std::string& declarations) {
  const Files files;
  return shell(std::string(kMemoryIsMeasurable ? "ulimit -v 1000000 -t 20; " : "") + "exec \"$Z\" solve " +
               files.write("g.game", "state n: int = 1\n" + declarations + "\nmove take if n > 0: n -= 1\n"));
}

struct Excess {
  const char* name;
  std::string (*declarations)();
  int code;
  const char* message;
};

const Excess kExcesses[] = {
    {"File", [] { return times(5 << 20, "#"); }, 3, "4 MiB"},
    {"Brackets", [] { return "const c = " + times(100'000, "(") + "1" + times(100'000, ")"); }, 3, "nesting limit"},
    {"Operators", [] { return "const c = 1" + times(500'000, " + 1"); }, 3, "nesting limit"},
    {"Signs", [] { return "const c = " + times(500'000, "-") + "1"; }, 3, "nesting limit"},
    {"Powers", [] { return "const c = 1" + times(100'000, " ** 1"); }, 3, "nesting limit"},
    {"Indices", [] { return "const c = 'a'" + times(100'000, "[0]"); }, 3, "nesting limit"},
    {"Conditions", [] { return "const c = " + times(100'000, "1 if True else ") + "1"; }, 3, "nesting limit"},
    {"Clauses", [] { return "const c = [1" + times(100'000, " for _ in [1]") + "]"; }, 3, "nesting limit"},
    {"Blocks", [] { return nested_blocks(1000); }, 3, "nesting limit"},
    {"Elifs", [] { return "move m:\n if n: pass\n" + times(100'000, " elif n: pass\n"); }, 3, "nesting limit"},
    {"DeclaredType", [] { return "state s: " + times(100'000, "list of ") + "int = []"; }, 3, "nesting limit"},
    {"DoublingType", [] { return "const c0 = 1\n" + numbered(99, "const c{1} = (c{0}, c{0})\n"); }, 2, "200 members"},
    {"GrowingType", []() -> std::string { return "def f(x): return f([x])\nlose if f(n)"; }, 2, "16 levels"},
    {"SizedType", []() -> std::string { return "state g: grid[10**5, 10**5] of bool = False"; }, 3, "16,777,216"},
    {"LongList", []() -> std::string { return "param p = [0] * 10**12"; }, 3, "size limit"},
    {"LongRange", []() -> std::string { return "param p = list(range(10**12))"; }, 3, "limit for constant evaluation"},
    {"LongText", []() -> std::string { return "param p = 'ab' * 10**12"; }, 3, "size limit"},
    {"ManyChoices", []() -> std::string { return "param p = subsets(range(60))"; }, 3, "limit"},
    {"ManyLists", []() -> std::string { return "param p = [[k] * 10**6 for k in range(10**6)]"; }, 3, "limit"},
    {"Steps", []() -> std::string { return "param p = sum(k % 2 for k in range(10**15))"; }, 3, "constant evaluation"},
    {"Recursion", []() -> std::string { return "def f(k): return f(k + 1) + 1 if k else 0\nparam p = f(1)"; }, 3,
     "recurs"}};

class PastALimit : public testing::TestWithParam<Excess> {};

TEST_P(PastALimit, TheRefusalNamesIt) {
  const Ran ran = solve_under_caps(GetParam().declarations());
  EXPECT_EQ(ran.code, GetParam().code);
  EXPECT_THAT(ran.err.substr(0, 2000), testing::HasSubstr(GetParam().message));
  EXPECT_LT(ran.err.size(), 2000);
}

INSTANTIATE_TEST_SUITE_P(Rules, PastALimit, testing::ValuesIn(kExcesses),
                         [](const auto& entry) { return entry.param.name; });

TEST(WithinTheLimits, LargeRulesAreSolved) {
  for (const std::string& declarations :
       {times(4'000'000, "#"), nested_blocks(90), "lose if n" + times(150, " + n") + " < 0",
        "const c = [" + numbered(100'000, "{0}, ") + "]\nlose if c[n] > 5",
        "def f0(k): return k\n" + numbered(1000, "def f{1}(k): return f{0}(k)\n") + "lose if f1000(n) > 5"}) {
    const Ran ran = solve_under_caps(declarations);
    EXPECT_THAT(ran.out, testing::HasSubstr("the player to move wins")) << declarations.substr(0, 50) << ran.err;
  }
}

}  // namespace
}  // namespace zermelo::test
