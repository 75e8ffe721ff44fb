// Small cases that are like an input keep to what that input shows.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::vector<int> shuffled(int count) {
  std::vector<int> items(static_cast<std::size_t>(count));
  std::iota(items.begin(), items.end(), 1);
  std::shuffle(items.begin(), items.end(), std::mt19937(1));
  return items;
}

std::string tree_input() {
  const std::vector<int> names = shuffled(500);
  std::mt19937 random(2);
  std::string input = "500 77\n";
  for (std::size_t i = 1; i < names.size(); ++i) input += fmt::format("{} {}\n", names[i], names[random() % i]);
  return input;
}

/// No parent comes near the last vertex.
std::string heap_ordered_input() {
  std::string input = "999\n";
  for (int child = 2; child <= 999; ++child) input += fmt::format("{} {}\n", child, child / 2);
  return input;
}

std::string dag_input() {
  const std::vector<int> names = shuffled(60);
  std::string input = "60 115\n";
  for (std::size_t i = 0; i < 115; ++i) input += fmt::format("{} {}\n", names[i / 2], names[i / 2 + 1 + i % 2]);
  return input;
}

std::string boards_input() {
  std::mt19937 random(3);
  std::string input = "8\n";
  for (int rows = 5; rows < 13; ++rows) {
    input += fmt::format("{} {} {} {}\n", rows, 30 - rows, rows - rows % 3, 30 - rows - rows % 2);
    for (int cell = 0; cell < rows * (30 - rows); ++cell)
      input += std::string(1, ".#"[random() % 2]) + (cell % (30 - rows) == 29 - rows ? "\n" : "");
  }
  return input;
}

struct InputShape {
  const char* name;
  const char* rules;  // but for a move
  std::string input;
  const char* holds;
  const char* is_met;  // by some case
};

const InputShape kInputShapes[] = {
    {"Tree",
     "param n = 1\nparam edges: list of (int, int) = []\nstate x: int\nlose if x > n + len(edges)\nmain:\n    n, x = "
     "read_ints(2)\n"
     "    edges = [(read_int(), read_int()) for _ in range(n - 1)]\n    print(outcome(x))\n",
     tree_input(), "components(edges) == [list(1..n)] and len(edges) == n - 1 and 1 <= x <= n",
     "n >= 6 and max(distances(edges, 1)) == 1"},
    {"ShallowTree",
     "param n = 1\nstate edges: list of (int, int)\nlose if n < 0\nmain:\n    n = read_int()\n"
     "    print(outcome([(read_int(), read_int()) for _ in range(n - 1)]))\n",
     heap_ordered_input(), "n == 1 or components(edges) == [list(1..n)] and len(edges) == n - 1", "n >= 6"},
    {"Dag",
     "param n = 1\nstate edges: list of (int, int)\nlose if n < 0\nmain:\n    n, m = map(int, input().split())\n"
     "    print(outcome([tuple(map(int, input().split())) for _ in range(m)]))\n",
     dag_input(),
     "all(a != b and (b, a) not in edges and max(a, b) <= n for a, b in edges) and len(set(edges)) == len(edges)",
     "any(a > b for a, b in edges)"},
    {"Permutation", "state p: list of int\nmain: print(outcome(read_ints(read_int())))\n",
     fmt::format("300\n{}\n", fmt::join(shuffled(300), " ")), "sorted(p) == list(1..len(p))",
     "len(p) > 5 and p[0] == len(p)"},
    {"Boards",
     "state rows: list of str\nstate at: (int, int)\nmain:\n    for _ in range(read_int()):\n        n, m, r, c = "
     "read_ints(4)\n"
     "        print(outcome([read_word() for _ in range(n)], (r, c)))\n",
     boards_input(),
     "at[0] <= len(rows) and all(at[1] <= len(row) == len(rows[0]) and set(row) <= set('.#') for row in rows)",
     "len(rows) > 1 and at[1] > 1 and rows[0] != rows[1]"},
    {"WhatMainDerives",
     "param top = 1\nstate a: list of int\nlose if top < 0\nmain:\n    a = read_ints(read_int())\n    top = 2 * "
     "max(a)\n    print(outcome(a))\n",
     "5\n900 31 77 1000000 31\n", "top == 2 * max(a)", "top == 6"},
};

class Cases : public testing::TestWithParam<InputShape> {};

TEST_P(Cases, KeepToTheInput) {
  const Files files;
  const std::string game = files.write("g.game", std::string(GetParam().rules) + "move none if False: pass\n");
  const std::string input = files.write("like.in", GetParam().input);
  const json all = json_from({"check", game, "--like", input, "--claim", GetParam().holds});
  EXPECT_EQ(all["holds"], true) << all;
  EXPECT_GT(all["checked"], 300);
  EXPECT_EQ(
      json_from({"check", game, "--like", input, "--claim", fmt::format("not ({})", GetParam().is_met)}, 1)["holds"],
      false);
}

INSTANTIATE_TEST_SUITE_P(Inputs, Cases, testing::ValuesIn(kInputShapes),
                         [](const auto& entry) { return entry.param.name; });

constexpr const char* kOneHeap =
    "state n: int\nmove take(k in 1..min(n, 2)): n -= k\nmain: print(outcome(read_int()))\n";

TEST(Cases, ComeFromAGenerator) {
  const Files files;
  const json found = json_from({"pattern", files.write("g.game", kOneHeap), "--gen", "echo"});
  EXPECT_EQ(found["laws"][0]["formula"], "LOSE if n % 3 == 0 else WIN");
}

TEST(Cases, ABadExampleIsAnError) {
  const Files files;
  const std::string game = files.write("g.game", kOneHeap);
  const std::string input = files.write("good.in", "5");
  const std::pair<std::vector<std::string>, const char*> runs[] = {
      {{"table", game, "--like", files.write("bad.in", "five")}, "five"},
      {{"table", game, "--like", files.file("none.in")}, "none.in"},
      {{"table", game, "n in 1..5", "--like", input}, "SWEEP"},
      {{"table", game, "--gen", "false"}, "generator"},
      {{"table", "kayles", "--like", input}, "main"},
      {{"export", game, "--like", input}, "--guess"},
      {{"export", game, "--guess", "--like", input, "-o", input}, "left as it is"},
  };
  for (const auto& [arguments, cause] : runs) {
    const Ran ran = zermelo(arguments);
    EXPECT_EQ(ran.code, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace zermelo::test
