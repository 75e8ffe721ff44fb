#include <gtest/gtest.h>

#include <random>
#include <set>
#include <utility>

#include "base/runtime/compact.hpp"
#include "codegen/native/code.hpp"
#include "codegen/native/translate.hpp"

namespace zr {
namespace {

TEST(Runtime, LeastRotationsEqualTheNaiveOnes) {
  std::mt19937_64 random(5);
  for (int round = 0; round < 20'000; ++round) {
    const i64 spread = i64{1} << (round % 20);
    std::vector<i64> ring(random() % 70);
    for (i64& item : ring)
      item = random() % 8 == 0 ? static_cast<i64>(random() % 3) * spread - (round % 11 == 0 ? 1 : 0) : 1;
    const auto rotated = [&](i64 start) {
      std::vector<i64> copy = ring;
      std::rotate(copy.begin(), copy.begin() + start, copy.end());
      return copy;
    };
    std::vector<i64> least = ring;
    for (i64 start = 0; start < std::ssize(ring); ++start) least = std::min(least, rotated(start));
    ASSERT_EQ(rotated(least_rotation_of_numbers(ring.data(), std::ssize(ring))), least);
  }
}

TEST(Runtime, PrimesAndFactorsEqualTrialDivision) {
  for (u64 n = 1; n < 3'000'000'000'000; n += 1 + n / 40) {
    std::vector<i64> expected;
    u64 rest = n;
    for (u64 p = 2; p * p <= rest; ++p) {
      for (; rest % p == 0; rest /= p) expected.push_back(static_cast<i64>(p));
    }
    if (rest > 1) expected.push_back(static_cast<i64>(rest));
    const Factors factors = factorize(n);
    ASSERT_EQ(std::vector(factors.primes, factors.primes + factors.count), expected) << n;
    ASSERT_EQ(is_prime(static_cast<i64>(n)), expected.size() == 1) << n;
  }
  EXPECT_FALSE(is_prime(3215031751));           // the least strong pseudoprime to the bases 2, 3, 5 and 7
  EXPECT_FALSE(is_prime(3825123056546413051));  // and to the first nine primes
  EXPECT_TRUE(is_prime((i64{1} << 61) - 1));
}

/// Most items are squares of a board, so that a set is now a word and now a table.
TEST(Runtime, SetsEqualTheStandardOnes) {
  Host plain{};
  plain.allocate = [](u32 size_class) { return operator new (std::size_t{1} << size_class); };
  plain.release = [](void* block, u32 /*size_class*/) { operator delete(block); };
  const Host* const outer = std::exchange(host, &plain);
  std::mt19937_64 random(7);
  for (int round = 0; round < 300; ++round) {
    std::array<Set<i64>, 2> sets;
    std::array<std::set<i64>, 2> expected;
    for (int step = 0; step < 200; ++step) {
      const std::size_t side = random() % 2;
      const i64 item = static_cast<i64>(random() % 64) + (random() % 50 == 0 ? 60 - 70 * (step % 2) : 0);
      if (step / 40 % 2 == 0) {
        sets[side].append(item);
        expected[side].insert(item);
      } else if (!expected[side].empty()) {
        sets[side].discard(*expected[side].rbegin());
        expected[side].erase(*expected[side].rbegin());
      }
      ASSERT_EQ(sets[side].find(item) != nullptr, expected[side].contains(item));
      std::vector<i64> differing;
      std::ranges::set_symmetric_difference(expected[0], expected[1], std::back_inserter(differing));
      const Set<i64> found = combine<Set<i64>, '^'>(sets[0], sets[1]);
      ASSERT_EQ(found.size(), std::ssize(differing));
      for (i64 i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], differing[i]);
    }
  }
  host = outer;
}

template <i64 Rows, i64 Columns, i64 Low, i64 High>
void expect_shifts_find_the_same_lines() {
  std::mt19937_64 random(Rows * Columns);
  for (int round = 0; round < 2000; ++round) {
    Board<Rows, Columns, Low, High> board{};
    for (i64 cell = 0; cell < Rows * Columns; ++cell)
      board.set(cell / Columns, cell % Columns, Low + static_cast<i64>(random() % (High - Low + 1)));
    const i64 value = Low - 1 + static_cast<i64>(random() % (High - Low + 3));
    const auto length = static_cast<i64>(random() % 7);
    ASSERT_EQ(in_a_row(board, value, length, 0), in_a_row(reversed(board), value, length, 0)) << board.word;
    ASSERT_EQ(count_cells(board, value), count_cells(reversed(board), value));
  }
}

TEST(Runtime, BitboardsAgreeWithCellByCellScans) {
  expect_shifts_find_the_same_lines<8, 8, 0, 1>();
  expect_shifts_find_the_same_lines<5, 6, 0, 2>();
  expect_shifts_find_the_same_lines<1, 32, -1, 1>();
  expect_shifts_find_the_same_lines<9, 1, 0, 1>();
  expect_shifts_find_the_same_lines<3, 7, 2, 6>();
}

}  // namespace
TEST(GeneratedNames, NeverHideTheRuntimesTypes) {
  zermelo::emit::Code code;
  for (int count = 0; count < 200; ++count) {
    const std::string name = code.fresh(count % 2 == 0 ? "u" : "i");
    EXPECT_EQ(zermelo::emit::runtime_source().find("using " + name + " "), std::string_view::npos) << name;
  }
}

}  // namespace zr
