// Exported files need no 128-bit type from the compiler.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "codegen/export/exported_program.hpp"
#include "codegen/export/helpers.hpp"

namespace zermelo::test {
namespace {

TEST(NarrowExport, BuiltInsMultiplyLargeNumbers) {
  const ExportedProgram program(R"(state n: int
move take(k in 1..3) if k <= n: n -= k
def depth(k): return 0 if k == 0 else depth(k - 1) + 1
main:
    n = read_int()
    print(depth(min(n, 300000)))
    print(is_prime(n), prime_factors(n - 1), pow(3, n - 1, n), pow(-2, 65, -n), isqrt(n), outcome(4000))
    print([1, 2][read_int()])
)",
                                kNarrowest);
  // From CPython. The index is 1 modulo 2^32.
  const Ran ran = program("9223372036854775783 4294967297");
  EXPECT_EQ(ran.out, "300000\nTrue [2, 3, 3, 3, 3, 17, 23, 319279, 456065899] 1 -100 3037000499 lose\n");
  EXPECT_THAT(ran.err, testing::HasSubstr("index 4294967297"));
  EXPECT_THAT(program("-1").err, testing::HasSubstr("depth of recursion"));
}

TEST(NarrowExport, ALawMayPass64Bits) {
  const ExportedProgram program(R"(param l = 1
param r = 2
state n: int
move take(k in l..r) if k <= n: n -= k
main:
    while not at_end():
        l, r, n = read_ints(3)
        print(grundy(n))
)",
                                kNarrowest, {"--guess", "l in 1..5, r in l..9, n in 0..60"});
  // The value is n % (l + r) // l.
  EXPECT_EQ(program("300 1000 999999999999  3000000000000000000 9000000000000000000 9100000000000000000").out,
            "0\n3\n");
}

TEST(NarrowExport, WideNumbersAreTheCompilersOwn) {
  using Wide = __int128_t;
  const std::string code = R"(
namespace law {
using wide::Int, wide::add, wide::subtract, wide::multiply;
)" +
                           standalone::helpers_for("isqrt root_of_multiple", {"Int", "Word", "Fault", "fail", "kChecks",
                                                                              "check", "check_fits", "subtract"}) +
                           R"(
Int result(char op, Int a, Int b) {
  return op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : op == '/' ? a / b : op == '%' ? a % b
       : op == '<' ? Int(a < b) : op == '>' ? a >> int(b) : op == 'r' ? isqrt(a) : root_of_multiple(5, a);
}
}
int main() {
  char op;
  for (Word a, b, c, d; std::cin >> op >> a >> b >> c >> d;) try {
    const wide::Int n = law::result(op, wide::Int::of(a, b), wide::Int::of(c, d));
    std::cout << n.high << ' ' << n.low << '\n';
  } catch (const Fault&) { std::cout << "overflow\n"; }
})";
  const std::string source = standalone::helpers_for("wide check_fits") + code;
  std::mt19937_64 random(1);
  const auto number = [&] { return static_cast<Wide>(__uint128_t{random()} << 64 | random()) >> (random() % 128); };
  const auto text = [](Wide n) {
    return fmt::format("{} {}", static_cast<std::uint64_t>(n >> 64), static_cast<std::uint64_t>(n));
  };
  std::string input;
  std::string expected;
  const auto expect = [&](char op, Wide a, Wide b, std::optional<Wide> result) {
    input += fmt::format("{} {} {}\n", op, text(a), text(b));
    expected += (result ? text(*result) : "overflow") + "\n";
  };
  for (int round = 0; round < 3000; ++round) {
    const Wide a = number();
    const Wide b = number();
    Wide result = 0;
    const auto unless = [&](bool overflows) { return overflows ? std::nullopt : std::optional(result); };
    expect('+', a, b, unless(__builtin_add_overflow(a, b, &result)));
    expect('-', a, b, unless(__builtin_sub_overflow(a, b, &result)));
    expect('*', a, b, unless(__builtin_mul_overflow(a, b, &result)));
    if (b != 0) expect('/', a, b, a / b);
    if (b != 0) expect('%', a, b, a % b);
    expect('<', a, b, a < b ? 1 : 0);
    expect('>', a, round % 128, a >> (round % 128));
    const Wide root = (a < 0 ? ~a : a) >> 64;
    expect('r', root * root + (round % 2 == 0 ? 0 : 2 * root), 0, root);
  }
  // 5 F(n)^2 = L(n)^2 - 4 (-1)^n, for the Fibonacci and Lucas numbers.
  for (Wide n = 3, before = 1, fibonacci = 2; n < 93; ++n, before = std::exchange(fibonacci, fibonacci + before))
    expect('m', fibonacci, 0, fibonacci + 2 * before - (n % 2 == 0 ? 1 : 0));
  const Files files;
  files.write("wide.cpp", standalone::includes_for(source) + source);
  const Ran ran =
      shell(fmt::format("cd '{}' && c++ -std=c++17 {} wide.cpp && ./a.out", files.path(), kNarrowest), input);
  EXPECT_EQ(ran.err, "");
  EXPECT_TRUE(ran.out == expected);
}

}  // namespace
}  // namespace zermelo::test
