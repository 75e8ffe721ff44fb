#include "engines/kernels/board_games.hpp"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace zermelo::test {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

  /// Of cells that are `spread` apart.
  std::string sets(int cells, int spread) {
    std::string text;
    for (int count = 3 + below(12); count > 0; --count) {
      text += "[";
      for (int size = 3 + below(3); size > 0; --size) text += fmt::format("{}, ", spread * below(cells));
      text += "], ";
    }
    return "[" + text + "]";
  }

 private:
  std::mt19937 random_;
};

}  // namespace

std::string random_placement(unsigned seed) {
  Dice dice(seed);
  const bool has_supports = seed % 2 == 0;
  const int cells = has_supports ? 11 : 9;
  const int spread = seed % 4 < 2 ? 1 : 9;  // past one word
  std::string supports = "-1";
  for (int cell = 1; cell < cells; ++cell)
    supports += fmt::format(", {}", has_supports && dice.below(3) > 0 ? spread * dice.below(cell) : -1);
  const std::string first = dice.sets(cells, spread);
  return fmt::format(R"(
const sets = [{0}, {1}]
const supports = [{2}]
const stones = {5}
state board: list[{3} * {4}] of -1..1 = 0
lose if any(all(board[i] == stones[1 - turn] for i in line) for line in sets[1 - turn])
stuck draws
move put(i in range({3})) if board[{4} * i] == 0 and (supports[i] < 0 or board[supports[i]] != 0):
    board[{4} * i] = stones[turn]
)",
                     first, has_supports ? first : dice.sets(cells, spread), supports, cells, spread,
                     dice.one_of({"[1, -1]", "[-1, 1]"}));
}

std::string random_switching_game(unsigned seed) {
  Dice dice(seed);
  std::string edges = "(0, 2), (2, 3), (3, 1)";
  for (int count = 0; count < 7; ++count) {
    const int inner = 2 + dice.below(4);
    edges += fmt::format(", ({}, {})", inner, dice.below(inner));
  }
  return fmt::format(R"(
const edges = [{}]
state owner: list[len(edges)] of 0..2 = 0
def joined(usable):
    seen = [True] + [False] * 5
    for _ in range(5):
        for i, (a, b) in enumerate(edges):
            if usable[i] and (seen[a] or seen[b]): seen[a], seen[b] = True, True
    return seen[1]
lose if joined([x == 1 for x in owner]) if turn else not joined([x != 2 for x in owner])
move take(i in range(len(edges))) if owner[i] == 0: owner[i] = turn + 1
)",
                     edges);
}

std::string random_sowing(unsigned seed) {
  Dice dice(seed);
  const std::string capture = dice.one_of({"pits[at] == 1", "pits[at] in [2, 3]", "pits[at] % 2 == 0"});
  const std::string more = dice.one_of({"again", "pass"});
  const std::string ending = dice.one_of({"0", "pits[0]", "-sum(pits)"});
  return fmt::format(R"(
state pits: list[5] of 0..10 = 2
end if sum(pits) < 3
final {}
move sow(at_first in range(5)) if pits[at_first]:
    at, hand = at_first, pits[at_first]
    pits[at] = 0
    while hand > 0:
        at, hand = at + 1, hand - 1
        if at < 5: pits[at] += 1
        else: score {}
    if at == 5: {}
    if at < 5 and {}:
        score pits[at] * {}
        pits[at] = 0
)",
                     ending, seed % 3 == 1 ? -1 : 1, more, capture, seed % 3 == 2 ? 3 : 1);
}

std::string random_race(unsigned seed) {
  Dice dice(seed);
  const std::vector<std::string> types{"grid[4, 3] of 0..2", "grid[4, 3] of 0..100", "grid of 0..2",
                                       "list of list of int"};
  const std::string stuck = dice.one_of({"loses", "wins", "draws"});
  const std::string ending = dice.one_of({"lose", "lose", "win", "draw"});
  const std::string capture = dice.one_of({"again", "pass"});
  return fmt::format(R"(
state board: {} = [[1, 1, 1], [0, 0, 0], [0, 0, 0], [2, 2, 2]]
state taken: {}
{} if 2 - turn in board[3 * turn]
stuck {}
move step(r in 0..3, c in 0..2, dc in -1..1) if board[r][c] == turn + 1:
    y, x = r + 1 - 2 * turn, c + dc
    require 0 <= y < 4 and 0 <= x < 3 and board[y][x] == (2 - turn if dc else 0)
    board[r][c], board[y][x] = 0, turn + 1
    prefer y * c
    if dc:
        taken = {}
        {}
symmetry: board = mirror(board)
)",
                     types[seed % 4], seed % 2 == 0 ? "list of int = []" : "int = 0", ending, stuck,
                     seed % 2 == 0 ? "taken + [1 << 20]" : "taken * 1000 - 1", capture);
}

}  // namespace zermelo::test
