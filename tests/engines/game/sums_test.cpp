#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

// The table in docs/language.md: for each ending, why a sum is refused under stuck loses, wins and draws.
struct Row {
  const char* ending;
  std::array<const char*, 3> refusals;
};

constexpr std::array kStuck{Outcome::Lose, Outcome::Win, Outcome::Draw};
constexpr std::array kStuckRules{"loses", "wins", "draws"};
constexpr int kEndedHeap = 1;

/// Two heaps, from which a move takes 1 or 2. Where there is an ending, it stops the heap of `kEndedHeap`.
struct NaiveSum {
  bool has_ending;
  bool is_scoring;
  Outcome stuck;

  /// The margin, or the outcome as a number.
  int value(std::array<int, 2> heaps) const {
    std::optional<int> best;
    for (std::size_t part = 0; part < heaps.size(); ++part) {
      for (int k = 1; k <= std::min(2, heaps[part]) && !(has_ending && heaps[part] == kEndedHeap); ++k) {
        std::array after = heaps;
        after[part] -= k;
        best = std::max(best, std::optional((is_scoring ? k : 0) - value(after)));
      }
    }
    return best.value_or(is_scoring ? 0 : static_cast<int>(stuck));
  }
};

void expect_cell(const Row& row, std::size_t column, bool is_scoring) {
  const std::string ending = *row.ending == 0 ? "" : fmt::format("{} n == {}", row.ending, kEndedHeap);
  const std::string rules = fmt::format("state n: int\n{}\nstuck {}\nmove take(k in 1..2) if k <= n:\n n -= k\n {}\n",
                                        ending, kStuckRules[column], is_scoring ? "score k" : "");
  SCOPED_TRACE(rules);
  if (row.refusals[column] != nullptr) {
    const auto solve = [&] {
      Loaded loaded(rules);
      loaded.solver.value(loaded.position("1 + 0"));
    };
    EXPECT_THAT(solve, testing::ThrowsMessage<Error>(testing::HasSubstr(row.refusals[column])));
    return;
  }
  Loaded loaded(rules);
  const NaiveSum naive{!ending.empty(), is_scoring, kStuck[column]};
  for (int a = 0; a < 6; ++a) {
    for (int b = 0; b < 6; ++b) {
      const Value value = loaded.solver.value(loaded.position(fmt::format("{} + {}", a, b)));
      EXPECT_EQ(value.margin.value_or(static_cast<int>(value.outcome)), naive.value({a, b})) << a << " + " << b;
    }
  }
}

TEST(Sums, EachEndingUnderEachStuckRuleIsSolvedOrRefused) {
  for (const Row& row :
       {Row{"", {}}, Row{"lose if", {nullptr, "under 'stuck wins'", "under 'stuck draws'"}},
        Row{"win if", {"'win if'", "'win if'", "'win if'"}}, Row{"draw if", {"'draw if'", "'draw if'", "'draw if'"}},
        Row{"end if", {"scoring game", "scoring game", "scoring game"}}}) {
    for (std::size_t column = 0; column < kStuck.size(); ++column) expect_cell(row, column, false);
  }
}

TEST(Sums, SoIsEachInAScoringGame) {
  constexpr std::array kMeaningless{"no meaning", "no meaning", "no meaning"};
  for (const Row& row : {Row{"", {}}, Row{"end if", {}}, Row{"final", {"'final'", "'final'", "'final'"}},
                         Row{"lose if", kMeaningless}, Row{"win if", kMeaningless}, Row{"draw if", kMeaningless}}) {
    for (std::size_t column = 0; column < kStuck.size(); ++column) expect_cell(row, column, true);
  }
}

}  // namespace
}  // namespace zermelo::test
