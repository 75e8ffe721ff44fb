// An exported file prints what `run` prints, and stops where it stops.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "codegen/export/exported_program.hpp"
#include "engines/model/random_rules.hpp"

namespace zermelo::test {
namespace {

using namespace std::string_literals;

struct Expected {
  std::string input;
  std::string output;
  std::string fault = {};  // a part of its message
};

void expect_of_both(const ExportedProgram& program, const std::vector<Expected>& cases) {
  for (const Expected& expected : cases) {
    SCOPED_TRACE(expected.input);
    for (const Ran& ran : {program(expected.input), program.by_run(expected.input)}) {
      EXPECT_EQ(ran.out, expected.output);
      EXPECT_EQ(ran.code, expected.fault.empty() ? 0 : 2) << ran.err;
      EXPECT_THAT(ran.err, testing::HasSubstr(expected.fault));
    }
  }
}

TEST(ExportedFaults, AreThoseOfRunAfterTheSameOutput) {
  const ExportedProgram program(R"(param top: 1..9 = 3
state n: 0..top
state flag: bool = False
state row: list[2] of 0..top = 0
move down if n > 0: n -= 1
move up if n == 7: row[0] = 8
def depth(k): return 0 if k == 0 else depth(k - 1) + 1
main:
    what = read_word()
    a, b = read_ints(2)
    xs = [1, 2, 3]
    print("before")
    if what == "*": print("product", a * b)
    if what == "//": print(f"{a} over {b} is {a // b}")
    if what == "unused": ignored = a % b
    if what == "abs": print(abs(a), popcount(a))
    if what == "<<": print(a << b)
    if what == "both": print(xs[a] + 1 // b)
    if what == "lazy": print(a > 0 and xs[a] + 1 // b > 0)
    if what == "key": print({1: 2}[a])
    if what == "assert": assert a < b, f"{a} is too large"
    if what == "unset":
        if a > 0: late = a
        print(late)
    if what == "through": print([k - a for k in a..b])
    if what == "steps": print(len([k for k in range(a, b, 2 ** 62)]))
    if what == "depth": print(depth(a))
    if what == "ask":
        top = a
        print(outcome(b))
    if what == "flag": print(outcome(1, a))
    if what == "row": print(outcome(1, False, [0] * a))
)",
                                kSanitised);
  const std::string most = "9223372036854775807";
  const std::string least = "-9223372036854775808";
  expect_of_both(program, {{"* 3037000499 3037000499", "before\nproduct 9223372030926249001\n"},
                           {"* 3037000500 3037000500", "before\n", "overflow"},
                           {"// -7 2", "before\n-7 over 2 is -4\n"},
                           {"// 7 0", "before\n", "division by zero"},
                           {"// " + least + " -1", "before\n", "overflow"},
                           {"unused 7 0", "before\n", "division by zero"},
                           {"abs " + least + " 0", "before\n", "overflow"},
                           {"<< -1 63", "before\n" + least + "\n"},
                           {"<< 1 63", "before\n", "overflow"},
                           {"<< 1 -1", "before\n", "negative shift"},
                           {"both -3 1", "before\n2\n"},
                           {"both 3 0", "before\n", "index 3 is out of range for a length of 3"},
                           {"lazy -9 0", "before\nFalse\n"},
                           {"lazy 9 0", "before\n", "index 9"},
                           {"key 5 0", "before\n", "the key 5 is not there"},
                           {"assert 5 0", "before\n", "assertion failed: 5 is too large"},
                           {"unset 0 0", "before\n", "'late' is unset"},
                           {"through 9223372036854775806 " + most, "before\n[0, 1]\n"},
                           {"steps 1 " + most, "before\n2\n"},
                           {"depth 200000 0", "before\n200000\n"},
                           {"ask 5 5", "before\nwin\n"},
                           {"ask 5 6", "before\n", "6 is outside 0..5, and the field 'n' is declared as 0..5"},
                           {"ask 10 1", "before\n", "10 is outside 1..9, and the param 'top' is declared as 1..9"},
                           {"ask 7 7", "before\n", "8 is outside 0..7"},  // though the first move wins
                           {"flag 2 0", "before\n", "2 is outside 0..1"},
                           {"row 3 0", "before\n", "has 3 elements instead of 2"},
                           {"* 1", "", "a number is still to be read"},
                           {"* 1 2x", "", "input line 1: '2x' is not a number"},
                           {"*\n1\n9223372036854775808", "", "line 3: '9223372036854775808' does not fit in 64 bits"}});
}

TEST(ExportedFaults, UncheckedLeavesThemOut) {
  const std::string rules = "state n: 0..5\nmove take if n > 0: n -= 1\nmain:\n    print(outcome(read_int() + 1))\n";
  const ExportedProgram program(rules, "", {"--unchecked"});
  EXPECT_THAT(program.source(), testing::HasSubstr("read_int() + 1"));
  EXPECT_EQ(program("7").out, "lose\n");
}

TEST(ExportedFaults, WhatAnAnalysisAssumesIsTested) {
  expect_of_both({R"(param m = 3
param least = 1
state n: int
state t: int = 0
win if m > 0 and n == 0 and t % m == 0
move take(k in least..2) if k <= n and n > 0:
    n -= k
    t += t * (n // 50) + k
main:
    m, least, n = read_ints(3)
    print(outcome(n))
)",
                  ""},
                 {{"0 1 4", "win\n"},
                  {"0 1 3", "lose\n"},
                  {"0 0 9", "draw\n"},
                  {"2 1 2", "win\n"},
                  {"1 1 1", "lose\n"},
                  {"2 1 300", "", "overflow"}});
}

TEST(ExportedFaults, ASumWhosePartsHaveCyclesIsSearchedWhole) {
  expect_of_both({R"(param least = 1
state heaps: bag of int
move take(h in heaps, k in least..h) if h > 0: heaps.replace(h, h - k)
main:
    least = read_int()
    print(outcome(read_ints(2)))
)",
                  ""},
                 {{"1 2 2", "lose\n"}, {"0 2 2", "draw\n"}, {"0 0 2", "win\n"}});
}

TEST(ExportedFaults, AQueryLeavesTheConstThatMainIsIn) {
  expect_of_both({R"(param size = 3
param twice = 2 * size
const ROWS = [[i + j * j for j in range(size)] for i in range(twice - 2)]
state row: list of int
move front if row: score row.pop(0)
move back if row: score row.pop()
main:
    size = read_int()
    for r in ROWS: print(margin(r))
    twice = 3
    size = 1
    print(ROWS)
)",
                  kSanitised},
                 {{"3", "3\n4\n5\n6\n[[0]]\n"}});
}

TEST(ExportedFaults, DictsSetsAndGridsAreFields) {
  expect_of_both({R"(param size = 2
state stock: dict of (str, 0..3)
state seen: set of 1..size
state board: grid[size, 2] of 0..1 = 1
move sell(name in stock) if stock[name] > 0:
    stock[name] -= 1
    seen.add(len(name))
main:
    size, count = read_ints(2)
    print(moves({"bb": count, "a": 1}, set())[0].after, regions([[1, 0, 2]], 0))
    print(outcome({"bb": count, "a": 1}, set()))
)",
                  ""},
                 {{"2 1", "{\"a\": 0, \"bb\": 1} {1} [[1, 1], [1, 1]] [[[1]], [[2]]]\nlose\n"},
                  {"2 4", "", "4 is outside 0..3"},
                  {"1 2", "", "2 is outside 1..1"}});
}

/// Random calls that read, on random bytes that are mostly nearly right.
TEST(ExportedFaults, InputIsReadAsRunReadsIt) {
  const ExportedProgram program(R"(import sys
state n: int = 0
main:
    for call in read_word():
        if call == "i": print(read_int())
        if call == "w": print([read_word()])
        if call == "e": print(at_end())
        if call == "l": print([input()])
        if call == "r": print([sys.stdin.readline()])
        if call == "n": print(list(map(int, input().split())))
        if call == "a": print(list(map(int, sys.stdin.read().split())))
)",
                                kSanitised);
  expect_of_both(program, {{"\xEF\xBB\xBFnl\r\n3 4\r\nab \r\n", "[3, 4]\n['ab ']\n"},
                           {"n\n3 4,5 6\n", "", "'4,5' is not a number"},
                           {"\xFF\xFEi\0w\0 \0007\0\r\0\n\0\xE9\0"s, "7\n['\xC3\xA9']\n"}});
  const std::vector<std::string> pieces{"1",  "23",   "-4",           "+5",       " ",        " ",        " ",
                                        "\n", "\n",   "\r\n",         "\r",       "\t",       "7 ",       "8\n",
                                        "x",  "\x1A", "\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80", "\xC2\x85", "9999999999"};
  std::mt19937 random(1);
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    std::string input;
    for (int i = 0; i < 5; ++i) input += "iiwwelrrnna"[random() % 11];
    input += round % 2 == 0 ? "\n" : " ";
    for (auto count = random() % 20; count > 0; --count) input += pieces[random() % pieces.size()];
    const Ran wanted = program.by_run(input);
    const Ran got = program(input);
    EXPECT_EQ(std::pair(got.code, got.out), std::pair(wanted.code, wanted.out)) << testing::PrintToString(input);
  }
}

class ExportedRandomRules : public testing::TestWithParam<unsigned> {};

TEST_P(ExportedRandomRules, ListTheMovesThatRunLists) {
  // Those with other seeds split into sums that no Grundy values settle.
  std::string rules = random_rules(GetParam() / 4 * 7 + 3 + GetParam() % 4).game;
  rules.erase(rules.find("symmetry:"));
  const ExportedProgram program(rules + R"(main:
    here = at()
    while not at_end():
        all = moves(here)
        for m in all: print(m, m.points, m.after)
        if all: here = all[read_int() % len(all)].after
        else: break
)",
                                kSanitised);
  std::mt19937 random(GetParam());
  for (int walk = 0; walk < 12 && !HasFailure(); ++walk) {
    const std::string input = fmt::format("{} {} {} {} {}", random(), random(), random(), random(), random());
    const Ran wanted = program.by_run(input);
    const Ran got = program(input);
    EXPECT_EQ(std::pair(got.code, got.out), std::pair(wanted.code, wanted.out)) << rules << wanted.err << got.err;
  }
}

INSTANTIATE_TEST_SUITE_P(Quick, ExportedRandomRules, testing::Values(1U));
INSTANTIATE_TEST_SUITE_P(Slow, ExportedRandomRules, testing::Range(2U, 6U));

}  // namespace
}  // namespace zermelo::test
