// Laws from an input alone. Expected values come from each problem's published solution.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "laws/structure/experiments.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

Ran guessed(const std::string& rules, const std::string& input) {
  const Files files;
  return zermelo({"run", files.write("g.game", rules), "--guess", "--memory", "600M"}, input);
}

// AtCoder AGC 017 D, by the colon principle: a tree's value is the XOR of one more than each subtree's.
TEST(Learning, ALawOfATreeIsPrintedAsCheckTakesIt) {
  const Files files;
  const std::string game = files.write("g.game", R"(state edges: list of (int, int)
move cut(i in range(len(edges))):
    edges.pop(i)
    kept = [v for part in components(edges) if 1 in part for v in part]
    edges = [e for e in edges if e[0] in kept]
main:
    print(grundy([(read_int(), read_int()) for _ in range(read_int() - 1)]))
)");
  std::mt19937 random(1);
  std::vector<std::size_t> values(3001);
  std::string input = "3000\n";
  for (std::size_t child = 3000; child > 1; --child) {
    const std::size_t parent = 1 + random() % (child - 1);
    values[parent] ^= values[child] + 1;
    input += child % 2 == 0 ? fmt::format("{} {}\n", parent, child) : fmt::format("{} {}\n", child, parent);
  }
  const Ran ran = zermelo({"run", game, "--guess"}, input);
  ASSERT_EQ(ran.out, fmt::format("{}\n", values[1])) << ran.err;
  const std::size_t start = ran.err.find("Law: ") + 5;
  const std::string claim = ran.err.substr(start, ran.err.find("\n  Where") - start);
  EXPECT_EQ(zermelo({"check", game, "edges in trees(2..5)", "--claim", claim}).code, 0) << claim;
}

// Codeforces 705B: a cycle of x lasts x - 1 moves. Were each prefix read afresh, this would take 10^10 steps.
TEST(Learning, FoldsFollowAListAsItGrowsOrChanges) {
  const Files files;
  const std::string game = files.write("g.game", R"(state cycles: bag of int
move cut(x in cycles, p in 1..x - 1):
    cycles.remove(x)
    cycles += [p, x - p]
main:
    a = read_ints(read_int())
    so_far = []
    for x in a:
        so_far.append(x)
        print(outcome(so_far))
    for k in [3, 5, 2, -1, 10**6]: print(outcome(a[:k]))
    few = a[:4]
    for i in range(4):
        few[i] += 1
        print(outcome(few))
)");
  std::mt19937 random(2);
  std::string input = "100000\n";
  std::vector<bool> wins{false};
  while (wins.size() <= 100'000) {
    const std::uint64_t size = 1 + random() % 1'000'000'000;
    input += std::to_string(size) + " ";
    wins.push_back(wins.back() != (size % 2 == 0));
  }
  std::string expected;
  const auto say = [&](bool is_won) { expected += is_won ? "win\n" : "lose\n"; };
  for (std::size_t count = 1; count < wins.size(); ++count) say(wins[count]);
  for (const std::size_t count : {3U, 5U, 2U, 99'999U, 100'000U}) say(wins[count]);
  for (int changed = 1; changed <= 4; ++changed) say(wins[4] != (changed % 2 == 1));
  EXPECT_TRUE(zermelo({"run", game, "--guess"}, input).out == expected);
  EXPECT_TRUE(exported({game, "--guess", "--like", files.write("like.in", input)}, input).out == expected);
}

// Whoever is to move at an odd count takes the last, since each heap is one move.
TEST(Learning, APositionThatTheLawDoesNotReadIsNotBuilt) {
  const Files files;
  const std::string game = files.write("g.game", R"(state heaps: bag of int
move take(h in heaps): heaps.remove(h)
main:
    for _ in range(read_int()):
        n = read_int()
        print(outcome([2] * n))
)");
  const std::string input = "3\n4 1999999999 2000000000";
  const Ran ran = zermelo({"run", game, "--guess", "--memory", "300M"}, input);
  EXPECT_EQ(ran.out, "lose\nwin\nlose\n") << ran.err;
  EXPECT_EQ(exported({game, "--guess", "--like", files.write("like.in", input)}, input).out, ran.out);
}

TEST(Learning, ExperimentsSayWhatDoesNotMatter) {
  const Files files;
  const std::string game = files.write("g.game", R"(state a: list of int
win if pow(7, sum(v % 2 for v in a) * 31 + len(a) ** 3, 1009) % 2 == 1
move none if False: pass
)");
  Budget budget;
  const std::unique_ptr<SweepRunner> runner =
      runner_of({find_game(game, budget), {}, budget}, std::string("a in lists(0..3, 1..5)"), budget);
  ValueTable table{runner->names(), Query::Outcome};
  runner->for_each_point([&](const Point& point) {
    table.add(point, runner->ask(Query::Outcome));
    return true;
  });
  guess::Trials trials(*runner, Query::Outcome);
  EXPECT_THAT(guess::structure_of(trials, table).lessons,
              testing::ElementsAre("the order of a does not matter", "only the parities of a matter"));
}

/// A problem of bench/problems, whose contest solution gives the answers to a large input.
class ContestLaws : public testing::TestWithParam<const char*> {};

TEST_P(ContestLaws, AgreeWithTheContestSolution) {
  const Files files;
  const std::string stem = source_path(fmt::format("bench/problems/tuned/{}", GetParam()));
  const Ran made = shell(fmt::format("python3 -B '{}.py' full 1", stem));
  const Ran expected =
      shell(fmt::format("c++ -std=c++20 '{0}.cpp' -o '{1}' && '{1}'", stem, files.write("solution", "")), made.out);
  ASSERT_EQ(expected.code, 0) << expected.err;
  const Ran ran = zermelo({"run", stem + ".game", "--guess"}, made.out);
  EXPECT_TRUE(ran.out == expected.out) << ran.err;
}

// Stakes; and then a law by cases, one of a threshold, chains of stakes, and one that needs an even count.
const auto kProblemName = [](const auto& entry) { return identifier(entry.param); };
INSTANTIATE_TEST_SUITE_P(Quick, ContestLaws, testing::Values("cf-388C"), kProblemName);
INSTANTIATE_TEST_SUITE_P(Slow, ContestLaws, testing::Values("cf-36D", "cf-1749C", "cf-725F", "cf-594A"), kProblemName);

// Codeforces 142D is Moore's Nim on the gaps, which small boards hardly show. With k = 1, two equal gaps are lost.
TEST(SlowLearning, ALawThatOnlyFitsSmallBoardsIsNotExported) {
  const Files files;
  const std::string stem = source_path("bench/problems/tuned/cf-142D");
  const std::string like = files.write("like.in", shell(fmt::format("python3 -B '{}.py' full 4", stem)).out);
  const Ran ran = zermelo({"export", stem + ".game", "--guess", "--like", like, "-o", files.file("out.cpp")});
  if (ran.code == 3) return;
  const std::string row = "G" + std::string(60, '-') + "R\n";
  EXPECT_EQ(exported({stem + ".game", "--guess", "--like", like}, "2 62 1\n" + row + row).out, "Second\n");
}

// AtCoder ARC 148 D: Bob wins if the pairs that are m / 2 apart are even in number. With eight numbers, which is all
// that can be solved, a period of 3 fits those counts nearly as well.
TEST(SlowLearning, APeriodThatWasSeenOnlyOnceIsNotExtended) {
  const std::string game = source_path("bench/problems/tuned/atcoder-arc148_d.game");
  for (const int apart : {5, 8, 11}) {
    std::string input = "2000 1000000\n";
    for (int pair = 0; pair < 2000; ++pair)
      input += fmt::format("{} {} ", 7 + 97 * pair, 7 + 97 * pair + (pair < apart ? 500'000 : 0));
    const Ran ran = zermelo({"run", game, "--guess"}, input);
    EXPECT_EQ(ran.out, ran.code == 3 ? "" : apart % 2 == 0 ? "Bob\n" : "Alice\n") << ran.err;
  }
}

// The mover wins just if the text, read as a binary number, is a multiple of 3.
TEST(Learning, AnAutomatonReadsAText) {
  const std::string rules = R"(state s: str
state rest: int = 0
state has_begun: bool = False
move read if s:
    rest = (2 * rest + int(s[0])) % 3
    s = s[1:]
    again
move stop if not s and rest == 0 and not has_begun: has_begun = True
main:
    for _ in range(read_int()): print(outcome(read_word()))
)";
  std::mt19937 random(3);
  std::string input = "8\n";
  std::string expected;
  for (int test = 0; test < 8; ++test) {
    unsigned rest = 0;
    for (int i = 0; i < 100'000; ++i) {
      const unsigned bit = random() % 2;
      input += bit == 0 ? '0' : '1';
      rest = (2 * rest + bit) % 3;
    }
    input += '\n';
    expected += rest == 0 ? "win\n" : "lose\n";
  }
  const Ran ran = guessed(rules, input);
  EXPECT_EQ(ran.out, expected) << ran.err;
}

// Green Hackenbush on a trunk with a twig at each joint, whose value the colon principle gives.
TEST(Learning, AStepIsFoldedOverAList) {
  const std::string rules = R"(state twigs: list of int
move trim(i in range(len(twigs)), k in 1..twigs[i]): twigs[i] -= k
move fell(i in range(len(twigs))): twigs = twigs[:i]
main:
    for _ in range(read_int()): print(grundy(read_ints(read_int())))
)";
  std::mt19937 random(4);
  std::string input = "20\n";
  std::string expected;
  for (int test = 0; test < 20; ++test) {
    std::vector<std::uint64_t> twigs(500 + random() % 500);
    for (std::uint64_t& twig : twigs) twig = 1 + random() % 1'000'000'000;
    std::uint64_t grundy = 0;
    for (auto twig = twigs.rbegin(); twig != twigs.rend(); ++twig) grundy = (grundy ^ *twig) + 1;
    input += fmt::format("{}\n{}\n", twigs.size(), fmt::join(twigs, " "));
    expected += fmt::format("{}\n", grundy);
  }
  const Ran ran = guessed(rules, input);
  EXPECT_EQ(ran.out, expected) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("reduce("));
}

// Each heap belongs to one player, who may take from it, so it is worth as many moves as it has counters.
TEST(Learning, PartizanPartsAreAddedAsIntegers) {
  const std::string rules = R"(state heaps: bag of (int, int)
move take((owner, size) in heaps, k in 1..size) if owner == turn: heaps.replace((owner, size), (owner, size - k))
main:
    for _ in range(read_int()): print(outcome([(read_int() % 2, read_int()) for _ in range(read_int())]))
)";
  const Ran ran =
      guessed(rules, "3\n3 2 900000 1 500000 3 400000\n3 4 900001 1 500000 7 400000\n2 1 800000 6 799999\n");
  EXPECT_EQ(ran.out, "lose\nwin\nlose\n") << ran.err;
}

const std::string kTakeUpToSix = "state n: int\nmove take(k in 1..6) if k <= n: n -= k\nmain:\n";

// The multiples of 7 lose, and 10^6 leaves 1.
TEST(LongNumbers, AreAnsweredByALawOfTheirRemainders) {
  const Files files;
  const std::string game = files.write(
      "g.game", kTakeUpToSix + "    for _ in range(read_int()):\n        n = read_int()\n        print(outcome(n))\n");
  const std::string zeros(6000, '0');
  const std::string input = fmt::format("6\n14 1{0} 7{0} 1{0}000006 {0}21 +1{1}6\n", zeros, zeros.substr(1));
  const Ran ran = zermelo({"run", game, "--guess"}, input);
  EXPECT_EQ(ran.out, "lose\nwin\nlose\nlose\nlose\nlose\n") << ran.err;
  const std::vector<std::string> arguments{game, "--guess", "--like", files.write("like.in", input)};
  EXPECT_EQ(exported(arguments, input).out, ran.out);
  EXPECT_EQ(exported(arguments, "1\n-7" + zeros).code, 2);
}

TEST(LongNumbers, AreRefusedWhereMoreThanTheirRemaindersIsRead) {
  const std::string number = "1" + std::string(30, '0');
  for (const std::string& rules :
       {kTakeUpToSix + "    n = read_int()\n    print(outcome(n), n % 11)\n",
        kTakeUpToSix + "    n = read_int()\n    def size(): return len(str(n))\n    print(outcome(n), size())\n",
        std::string("state n: int\nmove halve if n > 0: n //= 2\nmain: print(outcome(read_int()))\n")}) {
    const Ran ran = guessed(rules, number);
    EXPECT_EQ(ran.code, 2) << rules << ran.out;
    EXPECT_THAT(ran.err, HasSubstr("does not fit in 64 bits"));
  }
}

struct Trap {
  const char* name;
  const char* rule;  // that is added to a game in which the parity of the sum decides
};

// In each, the mover can end the game at once from the position that is asked about, though its sum is even.
const Trap kTraps[] = {
    {"PastALength", "len(a) > 40"},
    {"PastAValue", "max(a, default=0) > 5000"},
    {"InOneClass", "len(a) > 2 and a[0] == a[-1] > 9"},
    {"AtOneResidue", "sum(a) % 97 == 82"},
};

class Traps : public testing::TestWithParam<Trap> {};

TEST_P(Traps, GetTheTruthOrNothing) {
  const std::string rules = fmt::format(
      "state a: list of int\nmove take(i in range(len(a))) if a[i] > 0: a[i] -= 1\nmove clear if {}: a = []\n"
      "main: print(outcome(read_ints(read_int())))\n",
      GetParam().rule);
  std::vector<std::int64_t> items(60, 1'000'000);
  for (std::size_t i = 1; i + 1 < items.size(); ++i) items[i] = static_cast<std::int64_t>(i * i % 50) * 2;
  while (std::accumulate(items.begin(), items.end(), std::int64_t{0}) % 97 != 82) items[1] += 2;
  const Ran ran = guessed(rules, fmt::format("60\n{}\n", fmt::join(items, " ")));
  EXPECT_EQ(ran.out, ran.code == 0 ? "win\n" : "") << ran.err;
  EXPECT_THAT(ran.code, testing::AnyOf(0, 3));
}

const auto kNameOf = [](const auto& entry) { return entry.param.name; };
INSTANTIATE_TEST_SUITE_P(Quick, Traps, testing::Values(kTraps[0]), kNameOf);
INSTANTIATE_TEST_SUITE_P(Slow, Traps, testing::ValuesIn(kTraps), kNameOf);

class SlowRandomGames : public testing::TestWithParam<unsigned> {};

// Which moves are legal follows a hash, so there is no law.
TEST_P(SlowRandomGames, HaveNoLaw) {
  const std::string rules = fmt::format(
      "state a: {} of int\nmove take(i in range(len(a)), k in 1..min(a[i], 2)) if pow(5, {} + 7 * sum(a) + a[i] * k + "
      "len(a), 10007) % 3:\n"
      "    a[i] -= k\nmain: print(outcome(read_ints(read_int())))\n",
      GetParam() % 2 == 0 ? "list" : "bag", GetParam());
  const Ran ran = guessed(rules, "6\n900001 17 5000 123456789 44 44444\n");
  EXPECT_EQ(ran.code, 3) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("no law was found"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, SlowRandomGames, testing::Range(0U, 4U));

}  // namespace
}  // namespace zermelo::test
