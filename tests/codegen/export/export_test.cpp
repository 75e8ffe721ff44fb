#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "base/text.hpp"
#include "codegen/export/exported_program.hpp"
#include "engines/kernels/shapes.hpp"
#include "support/game_graph.hpp"
#include "support/loaded.hpp"
#include "support/naive_solver.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

/// Gives the game a `main` that prints one kind of value at its positions. Returns how many it printed.
int compare_with_naive_solver(const RandomGame& game, unsigned seed) {
  Loaded loaded(game.rules, {.uses_analyses = false});
  const Traits& traits = loaded.game->traits();
  const Query query = traits.scoring                                  ? Query::Margin
                      : seed % 3 == 0                                 ? Query::Outcome
                      : traits.why_no_grundy.empty() && seed % 3 == 1 ? Query::Grundy
                                                                      : Query::Distance;
  // The game's own `main`, if it has one, only keeps params from being compiled in.
  const std::size_t own = std::min(game.rules.find("main: "), game.rules.size());
  const std::string rules = game.rules.substr(0, own);
  std::string main =
      "\nmain:\n" + (own < game.rules.size() ? "    if not at_end():" + game.rules.substr(own + 5) + "\n" : "");
  std::string expected;
  int count = 0;
  for (const std::string& text : game.positions) {
    const Position position = loaded.position(text);
    std::optional<std::int64_t> value;
    unless_refused([&] {
      value = part_of(NaiveSolver(graph_of(*loaded.game, position, loaded.budget), {{0}, 0}).root_value(), query);
    });
    if (!value) continue;
    std::vector<std::string> arguments;
    for (const Datum& field : loaded.game->packing().decode(position.parts[0]))
      arguments.push_back(literal_text(field));
    if (traits.partizan) arguments.push_back("turn=" + std::to_string(position.turn));
    main += "    print(" + std::string(name_of(query)) + "(" + join(arguments, ", ") + "))\n";
    expected += value_text(query, *value) + "\n";
    ++count;
  }
  if (count == 0) return 0;
  const Files files;
  const Ran ran = exported({files.write("g.game", rules + main)});
  if (query == Query::Distance && ran.err.find("cannot be exported") != std::string::npos) return 0;
  EXPECT_EQ(ran.out, expected) << rules << main << ran.err;
  return count;
}

class ExportedShapes : public testing::TestWithParam<RuleShape> {};

TEST_P(ExportedShapes, PrintTheNaiveSolversValues) {
  EXPECT_GT(compare_with_naive_solver(random_game(GetParam(), false, 0), 0), 0);
}

TEST_P(ExportedShapes, SlowPrintTheNaiveSolversValues) {
  int compared = 0;
  for (unsigned seed = 1; seed < 5; ++seed)
    compared += compare_with_naive_solver(random_game(GetParam(), seed % 4 == 0, seed), seed);
  EXPECT_GT(compared, 0);
}

INSTANTIATE_TEST_SUITE_P(Random, ExportedShapes, testing::ValuesIn(rule_shapes()),
                         [](const auto& entry) { return entry.param.name; });

class ExportedNumbers : public testing::TestWithParam<unsigned> {};

TEST_P(ExportedNumbers, PrintTheNaiveSolversValues) {
  int compared = 0;
  for (unsigned seed = 6 * GetParam(); seed < 6 * GetParam() + 6; ++seed)
    compared += compare_with_naive_solver(random_game_of_numbers(seed), seed);
  EXPECT_GT(compared, 0);
}

INSTANTIATE_TEST_SUITE_P(Quick, ExportedNumbers, testing::Values(0U));
INSTANTIATE_TEST_SUITE_P(Slow, ExportedNumbers, testing::Range(1U, 4U));

/// A token on a random graph, whose edges score only as `endless` allows.
std::string endless_game(const std::string& declaration, unsigned seed) {
  constexpr unsigned kNodes = 9;
  std::mt19937 random(seed);
  std::string edges;
  for (unsigned edge = 0; edge < 2 * kNodes; ++edge) {
    const auto from = random() % (kNodes - 1);
    const auto to = random() % kNodes;
    // Cycles stay within three nodes that follow each other.
    if (to / 3 >= from / 3)
      edges +=
          fmt::format("({}, {}, {}), ", from, to, to / 3 > from / 3 || declaration != "scores 0" ? random() % 4 : 0);
  }
  return fmt::format(R"(param edges = [{}]
state v: int
endless {}
final v % 3
move go((a, b, points) in edges) if a == v:
    v = b
    score points * {}
main:
    for t in 0..1:
        print([margin(v, turn=t) for v in range(9)], [len(best_moves(v, turn=t)) for v in range(9)], outcome(0, turn=t))
)",
                     edges, declaration, declaration == "scores 0" ? "1" : "(1 - 2 * turn)");
}

// The program's own engine is compared with a naive one in engines/search/theories_test.cpp.
TEST(Export, EndlessPlayIsWorthWhatRunSays) {
  std::string printed;
  for (unsigned seed = 0; seed < 4; ++seed) {
    const ExportedProgram program(endless_game(seed % 2 == 0 ? "scores 0" : "favours 0", seed), "");
    const Ran expected = program.by_run("");
    EXPECT_EQ(expected.code, 0) << expected.err;
    EXPECT_EQ(program("").out, expected.out);
    printed += expected.out;
  }
  EXPECT_THAT(printed, HasSubstr("inf"));
}

TEST(Export, UsersTextAndNamesStayWhatTheyAre) {
  const Files files;
  const std::string game = files.write("g.game", R"-("*/ ends in a backslash \\"
param template = 2
state long: int
move new(std in 1..template) if std <= long: long -= std
main:
    EOF = read_int()
    print('"); exit(1); // ??/ \\', outcome(EOF) == WIN)
)-");
  const Ran ran = exported({game}, "4");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(ran.out, "\"); exit(1); // ?\?/ \\ True\n");
}

TEST(Export, EachCopyOfAnUnrolledMoveIsTried) {
  const RandomGame game{
      "state x: int\nstate y: int\nmove take(a in 0..x, b in 0..2) if a + b > 0 and b <= y: x, y = x - a, y - b\n",
      {"0 1", "7 1", "3 7"}};
  EXPECT_EQ(compare_with_naive_solver(game, 1), 3);
}

TEST(Export, ALongGameNeedsNoDeepStack) {
  const Files files;
  const std::string game = files.write(
      "g.game", "state n: int\nmove take(k in 1..2) if k <= n: n -= k\nmain:\n    print(outcome(read_int()))\n");
  EXPECT_EQ(exported({game}, "600000").out, "lose\n");
}

TEST(Export, ReadsLinesAndTokensFromAPipeAsRunDoes) {
  const Files files;
  const std::string game = files.write("g.game", R"(state n: int
move take if n > 0: n -= 1
main:
    total = 0
    while not at_end():
        total += read_int()
        if not at_end(): total += 1000 * len(input())
    print(total)
)");
  std::string input;
  for (int i = 0; i < 30'000; ++i) input += i % 3 == 0 ? "1\r\n  ab\r\n" : "22\n\n";
  files.write("in", input);
  const Ran ran = shell("cd '" + files.path() + "' && $Z export g.game -o g.cpp && c++ g.cpp && cat in | ./a.out");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(ran.out, "40450000\n");  // 10,000 ones, 20,000 twenty-twos, and 10,000 lines of four bytes
}

TEST(Export, RefusesWithTheReason) {
  const Files files;
  const std::string rules = "state n: int\nmove take if n > 0: n -= 1\n";
  const std::string game = files.write("g.game", rules);
  const Ran without_main = zermelo({"export", game});
  EXPECT_EQ(without_main.code, 2);
  EXPECT_THAT(without_main.err, HasSubstr("main"));
  const Ran over_itself = zermelo({"export", game, "-o", game});
  EXPECT_EQ(over_itself.code, 2);
  EXPECT_EQ(contents(game), rules);
}

}  // namespace
}  // namespace zermelo::test
