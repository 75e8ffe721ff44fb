#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

// The bundled games against published results, or against solvers that share nothing with their rules.
using nlohmann::json;

json solve(const std::string& words) { return json_from(split("solve " + words, ' ')); }

TEST(Published, DotsAndBoxes) {  // David Wilson
  EXPECT_EQ(solve("dots-and-boxes")["margin"], 2);
  EXPECT_EQ(solve("dots-and-boxes -p rows=2 -p cols=3")["margin"], -2);
}

TEST(SlowPublished, DotsAndBoxesAndQuixo) {
  EXPECT_EQ(solve("dots-and-boxes -p rows=3 -p cols=3")["margin"], -3);
  EXPECT_EQ(solve("quixo --totals")["totals"],
            json::parse(R"({"positions":10339244,"win":6258252,"lose":3678302,"draw":402690,"longest":22})"));
}

TEST(Published, LoopyValues) {  // Aaron Siegel, in CGSuite's tests
  EXPECT_EQ(solve("fox-and-geese --show value")["value"], "{4*|7/2}");
  EXPECT_EQ(solve("backsliding-toads-and-frogs --show value")["value"], "{on||0|-1/2} & {1/2|0||off}");
}

TEST(Published, TheLGame) {
  const json found = solve("l-game --totals");
  EXPECT_EQ(found["outcome"], "draw");
  EXPECT_EQ(found["totals"]["positions"], 2296);
}

TEST(Published, DodgemOnThreeByThreeIsAFirstPlayerWin) { EXPECT_EQ(solve("dodgem")["outcome"], "win"); }

TEST(Published, ChompOnTwoRowsLosesWhenTheTopIsOneLonger) {  // David Gale
  EXPECT_EQ(zermelo({"check", "chomp", "-p", "rows=2", "lengths in [[a, b] for a in 1..7 for b in 0..a]", "--claim",
                     "(outcome == LOSE) == (lengths[0] == lengths[1] + 1)"})
                .code,
            0);
}

TEST(Published, HexOnFourByFourIsWonOnlyFromTheShortDiagonal) {
  const json found = solve("hex --moves");
  std::set<std::string> winning;
  for (const json& move : found["best"]) winning.insert(move["move"]);
  EXPECT_EQ(winning, (std::set<std::string>{"place(0, 3)", "place(1, 2)", "place(2, 1)", "place(3, 0)"}));
}

TEST(Published, Othello) {  // Takeshita, Ikeda, Sakamoto and Ito: 3 to 11, and 20 to 4
  EXPECT_EQ(solve("othello")["margin"], -8);
  EXPECT_EQ(solve("othello -p cols=6")["margin"], 16);
}

TEST(Published, Cram) {  // Martin Schneider; Lemoine and Viennot
  EXPECT_EQ(solve("cram --show grundy")["grundy"], 2);
  EXPECT_EQ(solve("cram -p rows=5 -p cols=6")["grundy"], 2);
}

TEST(SlowPublished, ChessEndings) {  // a rook mates in at most 16 moves, and a queen in 10
  EXPECT_EQ(solve("chess-endings --totals")["totals"]["longest"], 32);
  EXPECT_EQ(solve("chess-endings -p men=\"KkQ\" --totals")["totals"]["longest"], 20);
}

TEST(Published, Domineering) {  // Breuker, Uiterwijk and van den Herik
  EXPECT_EQ(solve("domineering -p rows=7 -p cols=7 --weak")["outcome"], "win");
}

TEST(SlowPublished, DobutsuShogi) {  // Tetsuro Tanaka
  const json found = solve("dobutsu --totals --memory 6G");
  EXPECT_EQ(found["outcome"], "lose");
  EXPECT_EQ(found["totals"]["positions"], 246'803'167);
}

TEST(SlowPublished, TeekoIsADraw) {  // Guy Steele
  EXPECT_EQ(solve("teeko --weak --memory 1G")["outcome"], "draw");
}

TEST(SlowPublished, ConnectFourAndKalah) {  // Victor Allis; Irving, Donkers and Uiterwijk
  const json found = solve("connect -p rows=6 -p cols=7 --weak");
  EXPECT_EQ(found["outcome"], "win");
  EXPECT_EQ(found["best"][0]["label"], "4");
  EXPECT_EQ(solve("kalah -p pits=6 -p seeds=4 -p empty_capture=True")["margin"], 10);
}

/// Whether the mover wins. The board is a string of rows, seen from the mover, whose pawns are 'x' and go down.
bool wins_breakthrough(const std::string& board, int cols, std::map<std::string, bool>& known) {
  if (known.contains(board)) return known[board];
  const int size = static_cast<int>(board.size());
  for (int from = size - cols - 1; from >= 0; --from) {
    for (int side = -1; side <= 1 && board[from] == 'x'; ++side) {
      const int to = from + cols + side;
      if (from % cols + side < 0 || from % cols + side >= cols || board[to] == 'x' || (side == 0 && board[to] == 'o'))
        continue;
      std::string next(board.rbegin(), board.rend());
      next[size - 1 - to] = std::exchange(next[size - 1 - from], '.');
      for (char& cell : next) cell = cell == 'x' ? 'o' : cell == 'o' ? 'x' : '.';
      if (to >= size - cols || !wins_breakthrough(next, cols, known)) return known[board] = true;
    }
  }
  return known[board] = false;
}

TEST(Naive, Breakthrough) {
  for (const auto& [rows, cols] : {std::pair{4, 3}, {5, 2}, {6, 2}, {5, 3}}) {
    std::map<std::string, bool> known;
    const std::string board =
        std::string(cols * 2UL, 'x') + std::string(cols * (rows - 4UL), '.') + std::string(cols * 2UL, 'o');
    EXPECT_EQ(
        solve("breakthrough --weak -p rows=" + std::to_string(rows) + " -p cols=" + std::to_string(cols))["outcome"],
        wins_breakthrough(board, cols, known) ? "win" : "lose");
  }
}

/// One ring of houses with both stores in it, from the side of the player who owns the first half.
int kalah(const std::vector<int>& ring, bool empty_capture, std::map<std::vector<int>, int>& known) {
  const int pits = static_cast<int>(ring.size()) / 2 - 1;
  const int own = std::accumulate(ring.begin(), ring.begin() + pits, 0);
  const int other = std::accumulate(ring.begin() + pits + 1, ring.end(), 0);
  if (own == 0 || other == 0) return own - other;
  if (known.contains(ring)) return known[ring];
  int best = -1000;
  for (int pit = 0; pit < pits; ++pit) {
    if (ring[pit] == 0) continue;
    std::vector<int> after = ring;
    int at = pit;
    for (int hand = std::exchange(after[pit], 0); hand > 0; --hand) ++after[at = at == 2 * pits ? 0 : at + 1];
    int gain = std::exchange(after[pits], 0);
    if (at < pits && after[at] == 1 && (empty_capture || after[2 * pits - at] > 0))
      gain += std::exchange(after[at], 0) + std::exchange(after[2 * pits - at], 0);
    if (at != pits) std::rotate(after.begin(), after.begin() + pits + 1, after.end());
    best = std::max(best, gain + (at == pits ? 1 : -1) * kalah(after, empty_capture, known));
  }
  return known[ring] = best;
}

TEST(Naive, Kalah) {
  const json rows =
      json_from({"table", "kalah", "empty_capture in [False, True], pits in 1..3, seeds in 1..3"})["rows"];
  for (const json& row : rows) {
    const auto pits = row["pits"].get<std::size_t>();
    std::vector<int> ring(2 * pits + 2, row["seeds"].get<int>());
    ring[pits] = ring.back() = 0;
    std::map<std::vector<int>, int> known;
    EXPECT_EQ(row["margin"], kalah(ring, row["empty_capture"], known)) << row;
  }
}

TEST(Naive, Chopsticks) {
  using Hands = std::array<int, 4>;  // the mover's two, then the other's
  for (const bool rollover : {true, false}) {
    std::map<Hands, int> result;
    for (int code = 0; code < 625 * 100; ++code) {
      const Hands h{code % 5, code / 5 % 5, code / 25 % 5, code / 125 % 5};
      int best = -1;
      for (int i = 0; i < 4; ++i) {
        const int sum = h[i % 2] + h[2 + i / 2];
        if (h[i % 2] > 0 && h[2 + i / 2] > 0)
          best = std::max(best, -result[{sum < 5 || rollover ? sum % 5 : 0, h[3 - i / 2], h[0], h[1]}]);
      }
      for (int left = 0; left < 5; ++left) {
        const int right = h[0] + h[1] - left;
        if (right >= 0 && right < 5 && left != h[0] && left != h[1])
          best = std::max(best, -result[{h[2], h[3], left, right}]);
      }
      result[h] = h[0] + h[1] == 0 ? -1 : h[2] + h[3] == 0 ? 1 : best;
    }
    const json rows = json_from({"table", "chopsticks", "-p", rollover ? "rollover=True" : "rollover=False",
                                 "mine in bags(0..4, 2), theirs in bags(0..4, 2)"})["rows"];
    for (const json& row : rows) {
      const int expected = result[{row["mine"][0], row["mine"][1], row["theirs"][0], row["theirs"][1]}];
      EXPECT_EQ(row["outcome"], expected > 0 ? "win" : expected < 0 ? "lose" : "draw") << row;
    }
  }
}

}  // namespace

}  // namespace zermelo::test
