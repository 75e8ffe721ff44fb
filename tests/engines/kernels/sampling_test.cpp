#include "engines/kernels/sampling.hpp"

#include <gtest/gtest.h>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

using emit::KernelValue;

/// Samples a game of one heap, from 12, as if a kernel had found these values.
void sample(const std::string& moves, KernelValue kind,
            const std::function<std::optional<std::int64_t>(std::int64_t)>& value) {
  Loaded loaded("state n: int\n" + moves);
  kernel::check_sample(*loaded.game, kind, loaded.position("12").parts[0], 1,
                       [&](KeyView key) { return value(loaded.game->packing().decode(key)[0].number()); });
}

constexpr const char* kTake = "move take(k in 1..2) if k <= n: n -= k\n";
constexpr const char* kScore = "move take if n > 0:\n  score n\n  n -= 1\n";

TEST(Sampling, PassesTrueValuesEvenWithGaps) {
  EXPECT_NO_THROW(sample(kTake, KernelValue::Grundy, [](std::int64_t n) { return n % 3; }));
  EXPECT_NO_THROW(sample(kTake, KernelValue::Outcome, [](std::int64_t n) { return n % 3 == 0 ? -1 : 1; }));
  EXPECT_NO_THROW(sample(kScore, KernelValue::Margin, [](std::int64_t n) { return (n + 1) / 2; }));
  EXPECT_NO_THROW(sample(kTake, KernelValue::Grundy,
                         [](std::int64_t n) { return n % 3 == 1 ? std::nullopt : std::optional(n % 3); }));
}

TEST(Sampling, CatchesAFalseValueAtTheRootFurtherDownOrAtTheEnd) {
  EXPECT_THROW(sample(kTake, KernelValue::Grundy, [](std::int64_t n) { return n == 12 ? 3 : n % 3; }),
               std::logic_error);
  EXPECT_THROW(sample(kTake, KernelValue::Grundy, [](std::int64_t n) { return n == 4 ? 0 : n % 3; }), std::logic_error);
  EXPECT_THROW(sample(kTake, KernelValue::Outcome, [](std::int64_t n) { return n % 3 == 1 ? -1 : 1; }),
               std::logic_error);
  EXPECT_THROW(sample(kScore, KernelValue::Margin, [](std::int64_t n) { return (n + 1) / 2 + (n % 2 == 0 ? 1 : -1); }),
               std::logic_error);
}

}  // namespace
}  // namespace zermelo::test
