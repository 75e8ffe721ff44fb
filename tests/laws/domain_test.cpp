// A domain means the same to `check`, which runs it, and to `prove`, which makes formulas of it.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <random>

#include "ir/lowering/lower.hpp"
#include "laws/cases/sweep_conditions.hpp"
#include "laws/proof/encoding.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

constexpr const char* kRulesWithDefaults = R"(param k = 2
param r = k + 1
const c = 2 * r - 1
state n: int = r + 3
state m: int = 4
def twice(x): return 2 * x
def past_n(): return n + 1
move take if n > turn: n -= 1
)";

/// Small sweeps that read names before they are swept, and divide by negative numbers.
class RandomDomain {
 public:
  explicit RandomDomain(unsigned seed) : random_(seed) {}

  std::string text() {
    std::vector<std::string> names{"k", "r", "n", "m"};
    std::vector<std::string> clauses;
    for (unsigned count = 1 + below(3); count > 0; --count) {
      const auto name = names.begin() + below(static_cast<unsigned>(names.size()));
      clauses.push_back(*name + " in " + sequence());
      names.erase(name);
    }
    if (below(4) == 0) clauses.emplace_back("turn in 0..1");
    return fmt::format("{}{}", fmt::join(clauses, ", "), below(2) == 0 ? "" : " if " + test());
  }

 private:
  unsigned below(unsigned count) { return static_cast<unsigned>(random_() % count); }
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[below(static_cast<unsigned>(choices.size()))];
  }

  /// Fills each `#` in turn, so that a seed gives the same text under every compiler.
  std::string filled(std::string form, int depth) {
    for (std::size_t at = 0; (at = form.find('#')) != std::string::npos;) form.replace(at, 1, number(depth));
    return form;
  }

  std::string number(int depth) {
    if (depth == 0 || below(3) == 0) return one_of({"k", "r", "c", "n", "m", "turn", "-3", "0", "1", "5"});
    return filled(one_of({"(# + #)", "(# - #)", "(# // 2)", "(# // -2)", "(# % 3)", "(# % -3)", "min(#, #)", "abs(#)",
                          "twice(#)", "(# >> 1)", "(# & 5)", "(# if # < 2 else #)", "(past_n() - #)"}),
                  depth - 1);
  }

  std::string sequence() {
    return filled(one_of({"#..#", "-2..#", "range(#)", "range(#, 9)", "range(#, 9, 2)", "range(8, #, -3)", "[#, #]"}),
                  2);
  }

  std::string test() {
    return filled(one_of({"# < #", "# != #", "# % -2 == 0", "# in range(#, 7, 3)", "# not in [#, #]", "0 <= # <= #"}),
                  2);
  }

  std::mt19937 random_;
};

/// Compares the formula with the loops at their points, and next to them. Returns how many points they have.
std::size_t compare_domain(unsigned seed) {
  const std::string domain = RandomDomain(seed).text();
  compile::ModelOptions options;
  if (seed % 4 == 0) options.params.push_back({seed % 8 == 0 ? "k" : "r", "5"});
  SCOPED_TRACE(fmt::format("seed {}: {}", seed, domain));
  Budget budget;
  const auto rules = std::make_shared<lang::Program>(lang::read_program("g.game", kRulesWithDefaults));
  SweepRunner runner(rules, domain, options, {}, budget);
  const lang::Function state = lang::read_expression(*rules, "test", "[k, r, n, m, turn]");
  const lang::Function claim = lang::read_claim(*rules, "outcome == WIN");
  const auto numbers_here = [&] {
    proof::Numbers numbers;
    runner.evaluate(state).for_each_item([&](const Datum& item) { numbers.push_back(item.number()); });
    return numbers;
  };
  std::set<proof::Numbers> swept;
  std::set<Point> points;
  runner.for_each_point(runner.sweep(), [&](const Point& point) {
    swept.insert(numbers_here());
    points.insert(point);
    return true;
  });

  std::vector<lang::Function> conditions;
  try {
    conditions = guess::conditions_of_sweep(runner);
  } catch (const symbolic::Unsupported&) {
    EXPECT_THAT(domain, HasSubstr("past_n"));
    return 0;
  }
  std::vector<const lang::Function*> claims{&claim};
  for (const lang::Function& condition : conditions) claims.push_back(&condition);
  const ir::Program program = lower::lower(*rules, runner.model().plan().known, false, claims);
  proof::Terms terms;
  const proof::Encoding encoding(terms, program, runner.model().traits(), 0);

  std::mt19937 random(seed);
  std::vector<proof::Numbers> centres(swept.begin(), swept.end());
  if (centres.empty()) centres.push_back(numbers_here());
  for (int i = 0; i < 40; ++i) {
    proof::Numbers numbers = centres[random() % centres.size()];
    const std::size_t moved = random() % numbers.size();
    if (!terms.is_number(encoding.state[moved])) numbers[moved] += static_cast<int>(random() % 5) - 2;
    proof::Assignment at;
    for (std::size_t j = 0; j < numbers.size(); ++j) {
      if (!terms.is_number(encoding.state[j])) at[encoding.state[j]] = numbers[j];
    }
    EXPECT_EQ(terms.value_of(encoding.domain, at) == 1, swept.contains(numbers)) << testing::PrintToString(numbers);
  }
  for (Point point : points) {
    if (random() % points.size() > 10) continue;
    point[0] = point[0].number() + static_cast<int>(random() % 3) - 1;
    EXPECT_EQ(runner.go_to_if_swept(point), points.contains(point)) << runner.text_of(point);
  }
  return points.size();
}

TEST(Domains, TheFormulaHoldsAtJustThePointsOfTheLoops) {
  std::size_t points = 0;
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) points += compare_domain(seed);
  EXPECT_GT(points, 2000);
}

class LargeDomains : public testing::TestWithParam<unsigned> {};

// Each has more points than `prove` solves, and the rules break the claim only past those.
TEST_P(LargeDomains, CheckAndProveAgree) {
  std::mt19937 random(GetParam());
  const auto one_of = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
  const Files files;
  const std::string game = files.write("g.game", R"(param k = 80000
param r = k + 20000
state n: int = r
move take(d in 1..2) if d <= n: n -= d
move far if n == 90000: n = 0
)");
  std::string domain = one_of({"n in range(n)", "n in 0..r", "n in 0..k", "n in range(0, r, 2), k in [5]",
                               "k in [60000], n in range(n)", "n in range(1, n, 3)", "k in [n - 20000], n in 0..r"});
  domain += one_of({"", " if n % -3 != -1", " if n // -10000 > -9", " if n % -7 != 0", " if n < r or n > k"});
  const std::string claim = "outcome == (LOSE if n % 3 == 0 else WIN)";
  const int checked = zermelo({"check", game, domain, "--claim", claim}).code;
  const Ran proved = zermelo({"prove", game, domain, "--claim", claim});
  ASSERT_THAT(checked, testing::AnyOf(0, 1)) << domain;
  EXPECT_THAT(proved.code, testing::AnyOf(checked, 3)) << domain << "\n" << proved.out << proved.err;
}

INSTANTIATE_TEST_SUITE_P(Quick, LargeDomains, testing::Range(0U, 3U));
INSTANTIATE_TEST_SUITE_P(Slow, LargeDomains, testing::Range(3U, 12U));

Ran proved_on(const std::string& declarations, const std::string& domain, const std::string& claim) {
  const Files files;
  const std::string game = files.write("g.game", declarations + "\nmove take(d in 1..2) if d <= n: n -= d\n");
  return zermelo({"prove", game, domain, "--claim", claim});
}

TEST(Domains, ANameThatIsNotYetSweptHasItsStartValue) {
  const Ran ran = proved_on("state n: int = 10**9\nmove far if n == 30000: n = 0", "n in range(n)",
                            "outcome == (LOSE if n % 3 == 0 else WIN)");
  EXPECT_EQ(ran.out, "The claim is false at n = 30000.\n");
}

TEST(Domains, ANegativeModulusIsPythons) {
  EXPECT_EQ(proved_on("state n: int", "n in 0..10**18", "grundy == -(-n % -3)").code, 0);
  EXPECT_THAT(proved_on("state n: int", "n in 0..10**18 if n % -3 == 0", "outcome == LOSE").code, testing::AnyOf(0, 3));
}

TEST(Domains, AnEmptyOneIsAnError) {
  const Ran ran = proved_on("state n: int", "n in 0..10**18 if n < 0", "outcome == DRAW");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.err, HasSubstr("empty"));
}

TEST(Domains, AFarPointThatCheckWouldRefuseIsAnError) {
  for (const auto& [declarations, filter] :
       {std::pair("state n: 0..10**6", ""), std::pair("state n: int\nassert n != 10**6", ""),
        std::pair("state n: int", " if n < 10**6 or 1 // (n - 10**6) < 2")}) {
    const Ran ran = proved_on(declarations, std::string("n in 0..10**7") + filter, "grundy == n % 3");
    EXPECT_EQ(ran.code, 2) << ran.out;
    EXPECT_THAT(ran.err, HasSubstr("point: n = "));
  }
}

}  // namespace
}  // namespace zermelo::test
