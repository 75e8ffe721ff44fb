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

std::string random_packing(unsigned seed, bool is_partizan, const std::string& flaw) {
  Dice dice(seed);
  const auto shapes = [&] {
    return dice.one_of({"[[(0, 0), (0, 1)], [(0, 0), (1, 0)]]", "[[(0, 0), (0, 1)]]", "[[(0, 0), (1, 0)]]",
                        "[[(0, 0), (1, 1)], [(0, 1), (1, 0)]]", "[[(0, 0), (0, 2)], [(0, 0), (1, 0), (1, 1)]]",
                        "[[(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0), (2, 0)]]",
                        "[[(0, 1), (1, 0)], [(0, 0), (0, 1)]]"});
  };
  const std::string first = shapes();
  const std::string second = shapes();
  const std::string size = dice.one_of({"4, 4", "3, 5", "2, 8", "5, 3"});
  // Cells that a move needs and leaves free, or fills whether or not they are free.
  const std::string extra =
      dice.one_of({"pass", "pass", "require free(r + 1, c + 1)", "if free(r - 1, c): board[r - 1][c] = 1"});
  return fmt::format(R"(
const size = [{0}]
const shapes = [{1}, {2}]
state board: grid[{0}] of 0..1 = 0
def free(r, c): return 0 <= r < size[0] and 0 <= c < size[1] and board[r][c] == 0
move put(r in range(size[0]), c in range(size[1]), shape in shapes[{3}]) if r * size[1] + c != {4}:
    require all(free(r + y, c + x) for y, x in shape)
    {5}
    for y, x in shape: board[r + y][c + x] = 1
    {6}
)",
                     size, first, second, is_partizan ? "turn" : "0", seed % 3 == 2 ? dice.below(9) : -1, extra, flaw);
}

std::string random_turning(unsigned seed) {
  Dice dice(seed);
  const std::string rays = dice.one_of({"[(0, 1), (1, 0), (0, -1), (-1, 0)]", "[(0, 1), (1, 1), (-1, 0), (1, -1)]",
                                        "[(y, x) for y in -1..1 for x in -1..1 if y or x]"});
  const std::string points = dice.one_of({"pass", "score r", "if r == c: again"});
  const std::string weight = dice.one_of({"1", "2", "-1"});
  return fmt::format(R"(
state board: grid[3, 4] of 0..2 = [[0, 0, 0, 0], [0, 1, 2, 0], [0, 2, 1, 0]]
final {} * count(board, 1 + turn) - count(board, 2 - turn)
def turned(r, c, y, x):
    run = []
    while 0 <= r + y < 3 and 0 <= c + x < 4 and board[r + y][c + x] != 0:
        r, c = r + y, c + x
        if board[r][c] == 1 + turn: return run
        run.append((r, c))
    return []
move put(r in range(3), c in range(4)) if board[r][c] == 0:
    for y, x in [cell for dy, dx in {} for cell in turned(r, c, dy, dx)]: board[y][x] = 1 + turn
    board[r][c] = 1 + turn
    {}
)",
                     weight, rays, points);
}

std::string random_connection(unsigned seed, const std::string& flaw) {
  Dice dice(seed);
  const std::string steps =
      dice.one_of({"(1, -1), (-1, 1)", "(1, 1), (-1, -1)", "(2, 0)", "(1, 1)", "(0, 2)", "(1, 2), (2, 1)"});
  return fmt::format(R"(
state board: grid[3, 3] of 0..2 = 0
def joined(p):
    stack = [(r, c) for r in range(3) for c in range(3) if board[r][c] == p + 1 and (c if p else r) == 0]
    seen = set(stack)
    while stack:
        r, c = stack.pop()
        if (c if p else r) == 2: return True
        for y, x in [(0, 1), (1, 0), (0, -1), (-1, 0), {}]:
            if 0 <= r + y < 3 and 0 <= c + x < 3 and board[r + y][c + x] == p + 1 and (r + y, c + x) not in seen:
                seen.add((r + y, c + x))
                stack.append((r + y, c + x))
                {}
    return False
lose if joined(1 - turn)
stuck draws
move put(r in range(3), c in range(3)) if board[r][c] == 0: board[r][c] = turn + 1
)",
                     steps, flaw);
}

std::string random_capturing(unsigned seed) {
  Dice dice(seed);
  const std::string steps = dice.one_of({"(1, 1)", "(0, 2), (0, -2)", "(0, 1)"});
  const std::string drawn = dice.one_of({"count(board, 1) == count(board, 2)", "board[0][0] == 0", "turn == 1"});
  const std::string won = dice.one_of({"count(board, 1 + turn) > 2", "1 + turn in board[1]"});
  const std::string otherwise = dice.one_of({"loses", "wins", "draws"});
  return fmt::format(R"(
state board: grid[3, 3] of 0..2 = [[1, 2, 1], [2, 1, 2], [1, 2, 2]]
stuck draws if {}
stuck wins if {}
stuck {}
move take(r in range(3), c in range(3), (y, x) in [(0, 1), (1, 0), (0, -1), (-1, 0), {}]) if board[r][c] == 1 + turn:
    require 0 <= r + y < 3 and 0 <= c + x < 3 and board[r + y][c + x] == 2 - turn
    board[r][c], board[r + y][c + x] = 0, 1 + turn
)",
                     drawn, won, otherwise, steps);
}

}  // namespace zermelo::test
