#include "ir/vm/wide_formula.hpp"

#include <gtest/gtest.h>

#include "language/fragments.hpp"

namespace zermelo::test {
namespace {

std::optional<std::int64_t> law_at(const std::string& formula, const Datum& n) {
  lang::Program program = lang::read_program("test.game", "state n: int\nmove take if n > 0: n -= 1\n");
  const lang::Function function = lang::read_expression(program, "formula", formula);
  Budget budget;
  return vm::WideFormula(program, function, budget).at([&](const lang::Binding& name) {
    return name.is(lang::Binding::Kind::Field) ? &n : nullptr;
  });
}

// The expected values are CPython's.
TEST(WideFormula, HasNumbersOf128BitsInsideAndOf64AtTheEnd) {
  constexpr std::int64_t kLarge = 1'000'000'000'000'000'000;
  EXPECT_EQ(law_at("n * n // (n + 1)", kLarge), kLarge - 1);
  EXPECT_EQ(law_at("sum([n * n, 5, -n * n])", kLarge), 5);
  EXPECT_EQ(law_at("sorted([n * n, 3, -n * n, n * 100])[2] // n", kLarge), 100);
  EXPECT_EQ(law_at("len({n * n, n * n + 1, n * n})", kLarge), 2);
  EXPECT_EQ(law_at("isqrt(5 * n * n)", kLarge), 2'236'067'977'499'789'696);
  EXPECT_EQ(law_at("n * n", kLarge), std::nullopt);
  EXPECT_EQ(law_at("n * n * n % 7", kLarge), std::nullopt);
  EXPECT_EQ(law_at("[1, 2][n * n]", kLarge), std::nullopt);
}

TEST(WideFormula, CallsItselfForAQueryButNotForEver) {
  EXPECT_EQ(law_at("0 if n == 0 else grundy(n // 2) + n % 2", 0b1011'0111), 6);
  EXPECT_EQ(law_at("0 if n == 0 else grundy(n - 1)", 100'000), std::nullopt);
}

}  // namespace
}  // namespace zermelo::test
