#include <gmock/gmock.h>

#include <random>
#include <set>

#include "base/text.hpp"
#include "engines/kernels/board_games.hpp"
#include "engines/kernels/pruning.hpp"
#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

/// Plain negamax over the rules as they are written. It keeps the positions that have a move.
Score naive_score(Loaded& loaded, const Key& key, std::map<Key, Score>& scores) {
  if (const auto known = scores.find(key); known != scores.end()) return known->second;
  const bool is_scoring = loaded.game->traits().scoring;
  Expansion moves(loaded.budget);
  loaded.game->expand(key.data(), 1, moves);
  if (moves.words.empty()) return static_cast<Score>(moves.nodes[0].result) * (is_scoring ? 1 : kWin);
  Score best = -kWin;
  for (const Edge edge : loaded.game->edges(moves, 0)) {
    const Score child = (edge.again ? 1 : -1) * naive_score(loaded, edge.child().copy(), scores);
    best = std::max(best, is_scoring ? child + static_cast<Score>(edge.points) : child - std::clamp(child, -1, 1));
  }
  return scores[key] = best;
}

/// Tests goals around the true score of many positions, in an order that leaves all kinds of bounds in the table.
void expect_naive_scores(Loaded& loaded, const std::string& start = "") {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  std::map<Key, Score> scores;
  const Key root = loaded.position(start).parts[0];
  naive_score(loaded, root, scores);
  std::mt19937 random(5);
  std::vector<std::pair<Key, Score>> sample{{root, scores.at(root)}};
  std::ranges::sample(scores, std::back_inserter(sample), 300, random);
  std::shuffle(sample.begin() + 1, sample.end(), random);
  const std::unique_ptr<SearchKernel> kernel = kernel::search_kernel_for(*loaded.game, SymmetryUse::IfProved);
  Meter meter;
  for (const auto& [key, score] : sample) {
    if (random() % 64 == 0) kernel->forget();
    const Bounds known = kernel->bounds(key);
    ASSERT_TRUE(known.lower <= score && score <= known.upper) << loaded.game->describe(key);
    std::array goals{1, 0, score, score + 1, std::max(score - 2, 1 - kWin), std::min(score + 3, kWin)};
    std::ranges::shuffle(goals, random);
    for (const Score goal : goals) {
      const std::optional<Score> bound = kernel->test(key, goal, meter);
      ASSERT_TRUE(bound && (score >= goal ? goal <= bound && bound <= score : score <= bound && bound < goal))
          << loaded.game->describe(key) << " scores " << score << ", but " << bound.value_or(0) << " for " << goal;
    }
  }
}

class RandomBoards : public testing::TestWithParam<unsigned> {};

TEST_P(RandomBoards, Placement) {
  Loaded loaded(random_placement(GetParam()));
  ASSERT_NE(loaded.model.search_modules().placement(), nullptr);
  expect_naive_scores(loaded);
}

TEST_P(RandomBoards, SwitchingGame) {
  Loaded loaded(random_switching_game(GetParam()));
  const symbolic::Placement* placement = loaded.model.search_modules().placement();
  ASSERT_TRUE(placement != nullptr && placement->has_one_winner);
  expect_naive_scores(loaded);
}

TEST_P(RandomBoards, Sowing) {
  Loaded loaded(random_sowing(GetParam()));
  expect_naive_scores(loaded);
}

TEST_P(RandomBoards, Race) {
  Loaded loaded(random_race(GetParam()));
  expect_naive_scores(loaded);
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomBoards, testing::Range(0U, 3U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomBoards, testing::Range(3U, 11U));

std::int64_t naive_grundy(Loaded& loaded, const Key& key, std::map<Key, std::int64_t>& values) {
  if (const auto known = values.find(key); known != values.end()) return known->second;
  Expansion moves(loaded.budget);
  loaded.game->expand(key.data(), 1, moves);
  std::set<std::int64_t> options;
  for (const Edge edge : loaded.game->edges(moves, 0))
    options.insert(naive_grundy(loaded, edge.child().copy(), values));
  std::int64_t mex = 0;
  while (options.contains(mex)) ++mex;
  return values[key] = mex;
}

bool has_bitboards(Loaded& loaded) {
  const compile::SearchModules::Board* board = loaded.model.search_modules().board();
  return board != nullptr && board->source.has_value();
}

class RandomCircuits : public testing::TestWithParam<unsigned> {};

TEST_P(RandomCircuits, Packing) {
  Loaded loaded(random_packing(GetParam(), GetParam() % 4 != 3));
  ASSERT_NE(loaded.model.search_modules().packing(), nullptr);
  expect_naive_scores(loaded);
}

TEST_P(RandomCircuits, NearlyPacking) {
  const std::array flaws{"if r == c == 0: board[0][0] = 0; require board[1][2] == 0; board[1][2] = 1",
                         "require r == 0 or board[0][c] == 1", "if r == 1: again",
                         "if board[0][0] == 0 and c == 1: board[1][0] = 1"};
  Loaded loaded(random_packing(GetParam(), true, flaws[GetParam() % flaws.size()]));
  expect_naive_scores(loaded);
}

TEST_P(RandomCircuits, Couples) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  Loaded loaded(random_packing(GetParam(), false), {}, {.threads = 1 + GetParam() % 2});
  ASSERT_NE(loaded.model.search_modules().packing(), nullptr);
  std::map<Key, std::int64_t> values;
  naive_grundy(loaded, loaded.position().parts[0], values);
  const std::unique_ptr<SearchKernel> kernel = kernel::search_kernel_for(*loaded.game, SymmetryUse::IfProved);
  Meter meter;
  for (std::size_t i = 0; const auto& [key, value] : values) {
    if (++i % 256 == 0) kernel->forget();
    ASSERT_EQ(kernel->grundy(key, false, meter) == 0, value == 0) << loaded.game->describe(key);
    ASSERT_EQ(kernel->grundy(key, true, meter), value) << loaded.game->describe(key);
  }
}

TEST_P(RandomCircuits, Turning) {
  Loaded loaded(random_turning(GetParam()));
  ASSERT_TRUE(has_bitboards(loaded));
  expect_naive_scores(loaded);
}

TEST_P(RandomCircuits, Capturing) {
  Loaded loaded(random_capturing(GetParam()));
  ASSERT_TRUE(has_bitboards(loaded));
  expect_naive_scores(loaded);
}

TEST_P(RandomCircuits, FloodFill) {
  Loaded loaded(random_connection(GetParam()));
  ASSERT_NE(loaded.model.search_modules().placement(), nullptr);
  expect_naive_scores(loaded);
}

TEST_P(RandomCircuits, NearlyAFloodFill) {
  const std::array flaws{"break", "if len(seen) > 3: return False", "if len(stack) > 1: stack.pop(0)",
                         "if x == 1: return False", "if (1, 1) in seen: seen.add((2, 1))"};
  Loaded loaded(random_connection(GetParam(), flaws[GetParam() % flaws.size()]));
  expect_naive_scores(loaded);
}

INSTANTIATE_TEST_SUITE_P(Quick, RandomCircuits, testing::Range(0U, 1U));
INSTANTIATE_TEST_SUITE_P(Slow, RandomCircuits, testing::Range(1U, 7U));

TEST(SearchKernel, FollowsZonesAndTheirImagesInHex) {
  Loaded loaded(bundled("hex"));
  expect_naive_scores(loaded, "[[1, 0, 0, 0], [0, 0, 0, 2], [2, 0, 0, 0], [0, 0, 0, 1]]");
}

TEST(SearchKernel, MakesNoUseOfAFalseSymmetry) {
  Loaded loaded(
      "state x: 0..40 = 40\nstate y: 0..40 = 40\nmove left(k in 1..3) if k <= x: x -= k\n"
      "move right(k in 1..3) if k <= y: y -= k\nwin if (x, y) == (4, 8)\nsymmetry: x, y = y, x\n");
  expect_naive_scores(loaded);
}

TEST(SearchKernel, TakesAPositionThatPlayCannotReach) {
  std::string rules = bundled("connect");
  rules.replace(rules.find("assert"), 1, "#");
  Loaded loaded(rules, {{{"rows", "4"}, {"cols", "3"}, {"k", "3"}}});
  expect_naive_scores(loaded, "[[0, 0, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]] turn=1");
}

TEST(SearchKernel, LeavesAFaultAndALargeMarginToTheGeneralSearch) {
  for (const char* points : {"100 // (n - 3)", "20000", "5000; again"}) {
    Loaded loaded(fmt::format("state n: int = 9\nmove take if n > 0: n -= 1; score {}\n", points));
    Meter meter;
    EXPECT_EQ(
        kernel::search_kernel_for(*loaded.game, SymmetryUse::IfProved)->test(loaded.position().parts[0], 1, meter),
        std::nullopt);
  }
}

/// John Tromp's table for Connect Four, and that of Irving, Donkers and Uiterwijk for Kalah.
TEST(SearchThreads, GiveThePublishedValues) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  for (const unsigned threads : {1U, 2U, 5U}) {
    Loaded connect(bundled("connect"), {{{"rows", "4"}, {"cols", "6"}}}, {.threads = threads});
    EXPECT_EQ(connect.solver.value(connect.position()), (Value{Outcome::Lose, 24}));
    Loaded kalah(bundled("kalah"), {{{"pits", "6"}, {"seeds", "2"}, {"empty_capture", "True"}}}, {.threads = threads});
    const std::unique_ptr<SearchKernel> kernel = kernel::search_kernel_for(*kalah.game, SymmetryUse::IfProved);
    Meter meter;
    EXPECT_EQ(kernel->test(kalah.position().parts[0], 10, meter), 10);
    EXPECT_EQ(kernel->test(kalah.position().parts[0], 11, meter), 10);
  }
}

TEST(SearchKernel, KeepsToASmallMemoryLimit) {
  json_from(split("solve connect -p rows=5 -p cols=6", ' '));  // the compiler would not fit, so this fills the cache
  EXPECT_EQ(json_from(split("solve connect -p rows=5 -p cols=6 --memory 24M", ' '))["outcome"], "draw");
}

}  // namespace
}  // namespace zermelo::test
