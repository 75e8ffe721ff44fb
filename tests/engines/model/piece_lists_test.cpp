// Native code for rules with tables of pieces has specialised helpers and lists on the stack. The VM has neither.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

/// Three fairy pieces on a 4x4 board. With odd seeds, one table is too short for some squares, so some moves fault.
std::string random_pieces(unsigned seed) {
  std::mt19937 random(seed);
  const auto step = [&] { return static_cast<int>(random() % 5) - 2; };
  std::vector<std::string> ways;
  std::vector<unsigned> reach;
  for (int piece = 0; piece < 3; ++piece) {
    std::vector<std::string> steps(1 + random() % 5);
    for (std::string& each : steps) each = fmt::format("({}, {})", step(), step());
    ways.push_back(fmt::format("[{}]", fmt::join(steps, ", ")));
    reach.push_back(1 + random() % 3);
  }
  return fmt::format(R"(
players "White", "Black"
const ways = [{}]
const reach = [{}]
const side = [0, 1, {}]
const toll = [k % 3 for k in range({})]
state at: list[3] of 0..16
def targets(squares, i):
    found = []
    if squares[i] == 16: return found
    for dr, dc in ways[i]:
        for k in 1..reach[i]:
            r, c = squares[i] // 4 + k * dr, squares[i] % 4 + k * dc
            if not (0 <= r < 4 and 0 <= c < 4) or toll[4 * r + c] == k: break
            found.append(4 * r + c)
            if 4 * r + c in squares: break
    return found
def beside(s):
    return [(a, b) for a, b in [(s // 4 - 1, s % 4), (s // 4, s % 4 + 1)] if 0 <= a and b < 4]
def after(i, to):
    return [to if j == i else 16 if at[j] == to else at[j] for j in range(3)]
def is_attacked(squares, player):
    return any(squares[player] in targets(squares, i) for i in range(3) if side[i] != player)
lose if sum(4 * a + b in at for a, b in beside(at[turn])) == 2
stuck draws if not is_attacked(at, turn)
move go(i in range(3), to in targets(at, i)) if side[i] == turn and not is_attacked(after(i, to), turn):
    at = after(i, to)
)",
                     fmt::join(ways, ", "), fmt::join(reach, ", "), random() % 2, seed % 2 == 0 ? 16 : 15);
}

std::string moves_or_fault(Loaded& loaded, const std::string& position) try {
  Expansion moves(loaded.budget);
  loaded.game->expand(loaded.position(position).parts[0].data(), 1, moves);
  return fmt::format("{}; {}", fmt::join(moves.words_of(0), " "), moves.nodes[0].result);
} catch (const Error& error) {
  return std::string("fault: ") + error.what();
}

TEST(PieceLists, NativeCodeMakesTheMovesAndFaultsOfTheVm) {
  setenv("CXX", ZERMELO_MODULE_COMPILER, 1);
  int faults = 0;
  for (unsigned seed = 0; seed < 4; ++seed) {
    const std::string rules = random_pieces(seed);
    Loaded on_the_vm(rules, {.compiling = compile::Compiling::Never});
    Loaded native(rules, {.compiling = compile::Compiling::Always});
    for (int code = 0; code < 2 * 17 * 17 * 17; code += 7) {
      const std::string position =
          fmt::format("[{}, {}, {}] turn={}", code / 2 % 17, code / 34 % 17, code / 578, code % 2);
      const std::string expected = moves_or_fault(on_the_vm, position);
      ASSERT_EQ(moves_or_fault(native, position), expected) << rules << position;
      faults += expected.starts_with("fault") ? 1 : 0;
    }
  }
  EXPECT_GT(faults, 0);
  EXPECT_LT(faults, 2000);
}

}  // namespace
}  // namespace zermelo::test
