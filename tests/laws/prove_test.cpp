#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json proof_of(const std::string& rules, const std::string& domain, const std::string& claim) {
  const Files files;
  const Ran ran = zermelo({"prove", files.write("g.game", rules), domain, "--claim", claim, "--json"});
  json proof = json::parse(ran.out, nullptr, false);
  EXPECT_TRUE(proof.is_object()) << ran.err;
  EXPECT_EQ(ran.code, proof["status"] == "proved" ? 0 : proof["status"] == "refuted" ? 1 : 3);
  return proof;
}

struct Theorem {
  const char* name;
  const char* rules;
  const char* domain;
  const char* claim;
};

const Theorem kTheorems[] = {
    {"Bouton",
     "state a: int\nstate b: int\nstate c: int\nmove x(k in 1..a): a -= k\nmove y(k in 1..b): b -= k\nmove z(k in "
     "1..c): c -= k",
     "a in 0..10**9, b in 0..10**9, c in 0..10**9", "outcome == (LOSE if a ^ b ^ c == 0 else WIN)"},
    {"Bachet", "param k = 3\nstate n: int\nmove take(j in 1..min(k, n)): n -= j", "k in 1..10**9, n in 0..10**18",
     "grundy == n % (k + 1)"},
    // AtCoder ARC 072 D.
    {"TakeTwoAndPutOne",
     "state a: int\nstate b: int\nmove x(k in 1..a // 2): a, b = a - 2 * k, b + k\nmove y(k in 1..b // 2): a, b = a + "
     "k, b - 2 * k",
     "a in 0..10**18, b in 0..10**18", "outcome == (LOSE if abs(a - b) <= 1 else WIN)"},
    {"NimOfAnyLength", "state a: bag of int\nmove take(h in a, k in 1..h): a.replace(h, h - k)",
     "a in bags(0..10**9, 1..100)", "outcome == (LOSE if xor(a) == 0 else WIN)"},
    {"ACountOfItems", "state a: list of int\nmove take(i in range(len(a))) if a[i] > 0: a[i] -= 1",
     "a in lists(0..10**9, 1..100)", "outcome == (WIN if sum(v % 2 == 1 for v in a) % 2 == 1 else LOSE)"},
    // Codeforces 705B.
    {"ASumOfItems", "state a: bag of int\nmove cut(x in a, p in 1..x - 1):\n    a.remove(x)\n    a += [p, x - p]",
     "a in bags(1..10**9, 1..100)", "outcome == (LOSE if (sum(a) - len(a)) % 2 == 0 else WIN)"},
    {"MisereBachet", "state n: int\nstuck wins\nmove take(j in 1..min(5, n)): n -= j", "n in 0..10**18",
     "outcome == (LOSE if n % 6 == 1 else WIN)"},
    {"EmptyAndDivide",
     "state a: int\nstate b: int\nmove x(k in 1..a - 1): a, b = k, a - k\nmove y(k in 1..b - 1): a, b = k, b - k",
     "a in 1..10**18, b in 1..10**18", "outcome == (LOSE if a % 2 == 1 and b % 2 == 1 else WIN)"},
};

class Theorems : public testing::TestWithParam<Theorem> {};

TEST_P(Theorems, AreProved) {
  const json proof = proof_of(GetParam().rules, GetParam().domain, GetParam().claim);
  EXPECT_EQ(proof["status"], "proved") << proof;
}

INSTANTIATE_TEST_SUITE_P(Prove, Theorems, testing::ValuesIn(kTheorems),
                         [](const auto& entry) { return entry.param.name; });

/// A random subtraction game, and its Grundy values by a naive mex: some that come first, and then a period.
struct SubtractionGame {
  explicit SubtractionGame(unsigned seed) {
    std::mt19937 random(seed);
    std::set<std::size_t> steps;
    while (steps.size() < 2 + seed % 2) steps.insert(1 + random() % 7);
    rules = fmt::format("state n: int\nmove take(k in [{}]) if k <= n: n -= k\n", fmt::join(steps, ", "));
    for (std::size_t n = 0; n < 600; ++n) {
      std::set<int> options;
      for (const std::size_t step : steps) options.insert(step <= n ? values[n - step] : -1);
      for (values.push_back(0); options.contains(values.back());) ++values.back();
    }
    while (!std::equal(values.begin() + 300 + period, values.end(), values.begin() + 300)) ++period;
    while (!std::equal(values.begin() + start + period, values.end(), values.begin() + start)) ++start;
  }

  std::string grundy() const {
    return fmt::format("[{}][n if n < {} else {} + (n - {}) % {}]",
                       fmt::join(values.begin(), values.begin() + start + period, ", "), start, start, start, period);
  }

  std::string rules;
  std::vector<int> values;
  std::ptrdiff_t start = 0;
  std::ptrdiff_t period = 1;
};

class RandomClaims : public testing::TestWithParam<unsigned> {};

TEST_P(RandomClaims, TrueOnesAreProvedAndSlightlyFalseOnesNever) {
  const SubtractionGame game(GetParam());
  SCOPED_TRACE(game.rules + game.grundy());
  const std::string all = "n in 0..10**18";
  const std::string is_lost = game.grundy() + " == 0";
  const std::int64_t far = 1'000'000'007 + 13 * std::int64_t{GetParam()};
  const auto outcome = [](const std::string& loses) { return "outcome == (LOSE if " + loses + " else WIN)"; };
  EXPECT_EQ(proof_of(game.rules, all, GetParam() % 2 == 0 ? outcome(is_lost) : "grundy == " + game.grundy())["status"],
            "proved");
  EXPECT_EQ(proof_of(game.rules, all, outcome(fmt::format("({}) != (n == {})", is_lost, far)))["status"], "refuted");
  EXPECT_EQ(
      proof_of(game.rules, all, fmt::format("grundy == {} + (n > {} and n % 1000 == 7)", game.grundy(), far))["status"],
      "refuted");

  // The claim is kept, and the rules are changed so that it fails.
  const bool is_far_lost = game.values[static_cast<std::size_t>(game.start + (far - game.start) % game.period)] == 0;
  EXPECT_EQ(proof_of(game.rules + fmt::format("{} if n == {}", is_far_lost ? "win" : "lose", far), all,
                     outcome(is_lost))["status"],
            "refuted");
  // The claim shifted by one is consistent with every move inside this domain, and false only by what lies below it.
  std::string shifted = is_lost;
  for (std::size_t at = 0; (at = shifted.find("(n - ", at)) != std::string::npos; at += 9)
    shifted.insert(at + 2, " + 1");
  EXPECT_NE(proof_of(game.rules, "n in 10**15..10**18", outcome(shifted))["status"], "proved");
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomClaims, testing::Range(0U, 2U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomClaims, testing::Range(2U, 8U));

TEST(Prove, TheFirstSmallCounterexampleIsGiven) {
  EXPECT_EQ(proof_of("state n: int\nmove take(k in [1, 3, 4]) if k <= n: n -= k", "n in 0..10**18",
                     "outcome == (LOSE if n % 7 == 0 else WIN)")["counterexample"],
            json::parse(R"({"n": 2})"));
}

// Far out, two positions lead only to each other. The claim is consistent there, but they are draws.
TEST(Prove, PlayMustEnd) {
  const json proof = proof_of("state n: int\nmove step if n > 0: n = n + 1 if n == 10**12 else n - 1", "n in 0..10**18",
                              "outcome == (LOSE if n % 2 == 0 else WIN)");
  EXPECT_NE(proof["status"], "proved");
}

TEST(Prove, SaysWhatIsOutOfReach) {
  const json proof = proof_of("state n: int\nmove cut(d in divisors(n)) if d < n: n -= d", "n in 1..10**18",
                              "outcome == (LOSE if n % 2 == 1 else WIN)");
  EXPECT_EQ(proof["status"], "unknown");
  EXPECT_THAT(proof["reason"].get<std::string>(), HasSubstr("cannot follow"));
}

TEST(Prove, TheObligationsCanBeCheckedElsewhere) {
  const Files files;
  const std::string kept = files.file("proof.smt2");
  EXPECT_EQ(zermelo({"prove", "subtract:1,2", "n in 0..10**18", "--claim", "grundy == n % 3", "--smt", kept}).code, 0);
  const Ran checked = shell("z3 '" + kept + "' | sort | uniq");
  EXPECT_EQ(checked.out, "unsat\n");
}

TEST(Prove, WithoutZ3ItSaysWhatToInstallAndPatternStillWorks) {
  const Files files;
  // A PATH with every program but that one.
  const std::string hide =
      "cd '" + files.path() +
      "'; for d in $(echo \"$PATH\" | tr : ' '); do ln -s \"$d\"/* . 2>/dev/null; done; rm z3; PATH=$PWD; ";
  const Ran ran = shell(
      hide +
      "$Z prove subtract:1,2 'n in 0..10**18' --claim 'grundy == n % 3'; $Z pattern wythoff 'x in 0..9, y in [0]'");
  EXPECT_THAT(ran.err, HasSubstr("apt install z3"));
  EXPECT_THAT(ran.out, HasSubstr("conjecture"));
}

/// A script's start that puts a program `z3` with this text first on the PATH.
std::string with_z3(const Files& files, const std::string& text) {
  return "chmod +x '" + files.write("z3", text) + "'; REAL=$PATH; PATH='" + files.path() + "':$PATH; ";
}

TEST(Prove, AZ3ThatFailsIsReported) {
  for (const char* program :
       {"not a program\n", "#!/bin/sh\nexit 127\n", "#!/bin/sh\necho unsat; kill -9 $$\n", "#!/bin/sh\necho sat\n"}) {
    const Files files;
    const Ran ran = shell(with_z3(files, program) + "$Z prove subtract:1,2 'n in 0..10**18' --claim 'grundy == n % 3'");
    EXPECT_EQ(ran.code, 2) << program;
    EXPECT_THAT(ran.err, HasSubstr("the Z3 solver"));
  }
}

TEST(Prove, Z3ObeysTheMemoryLimit) {
  const Ran ran = zermelo({"prove", "subtract:1,2", "n in 0..10**18", "--claim", "grundy == n % 3", "--memory", "14M"});
  EXPECT_EQ(ran.code, 3);
  EXPECT_THAT(ran.err, HasSubstr("used by: the Z3 solver"));
}

// Each line of the output counts the laws in the cache.
TEST(Prove, ALawIsCachedForOneBuildAndNotAfterZ3Fails) {
  const Files files;
  files.write("g.game",
              "state n: int\nmove take(k in 1..2) if k <= n: n -= k\nmain:\n    print(outcome(read_int()))\n");
  const Ran ran = shell(with_z3(files, "#!/bin/sh\nexit 127\n") + "cd '" + files.path() +
                        "'; export XDG_CACHE_HOME=$PWD; "
                        "law() { $1 export g.game --guess 'n in 0..40' -o out.cpp; ls zermelo | grep -c txt; }; "
                        "law $Z; PATH=$REAL; law $Z; law $Z; "
                        "LC_ALL=C sed 's/A conjecture/A Conjecture/' $Z > other; chmod +x other; law ./other");
  EXPECT_EQ(ran.out, "0\n1\n1\n2\n");
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("the Z3 solver exited with 127"), HasSubstr("It is proved")));
}

// Each is true of every list of one item, or of every small one.
TEST(ProveLists, NoFalseClaimIsProved) {
  const char* nim = "state a: bag of int\nmove take(h in a, k in 1..h): a.replace(h, h - k)";
  for (const char* claim : {"grundy == sum(a)", "grundy == max(a)", "outcome == (LOSE if sum(a) == 0 else WIN)",
                            "outcome == (WIN if xor(a) == 1 else LOSE)", "outcome == (WIN if xor(a) == 0 else LOSE)",
                            "grundy == xor([v * len(a) for v in a])", "grundy == xor([v % 10**8 for v in a])"})
    EXPECT_NE(proof_of(nim, "a in bags(0..10**9, 1..100)", claim)["status"], "proved") << claim;
}

}  // namespace
}  // namespace zermelo::test
