#include <gmock/gmock.h>

#include <random>
#include <set>
#include <thread>
#include <zermelo/zermelo.hpp>

namespace zermelo::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Kayles {
  using Position = int;
  struct Move {
    std::array<int, 2> parts;
  };
  void moves(int pins, std::vector<Move>& out) const {
    for (const int knocked : {1, 2}) {
      for (int left = 0; left + knocked <= pins; ++left) out.push_back({{left, pins - knocked - left}});
    }
  }
};

TEST(GameSolver, KaylesHasItsPublishedValuesAndSums) {
  const int published[] = {0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7};
  GameSolver<Kayles> solver;
  for (int pins = 0; pins < 16; ++pins) EXPECT_EQ(solver.grundy(pins), published[pins]);
  const auto best = solver.best_move(Sum<int>({1, 15}));
  EXPECT_EQ(best->part, 1);
  EXPECT_EQ(published[best->move.parts[0]] ^ published[best->move.parts[1]], 1);
  EXPECT_FALSE(solver.best_move(0));
}

struct MisereNim {
  using Position = std::multiset<std::int64_t>;
  static constexpr Outcome stuck = Outcome::Win;
  void moves(const Position& heaps, std::vector<Position>& out) const {
    for (const std::int64_t heap : heaps) {
      for (std::int64_t left = 0; left < heap; ++left) {
        out.push_back(heaps);
        out.back().erase(out.back().find(heap));
        out.back().insert(left);
      }
    }
  }
};

TEST(GameSolver, MisereNimFollowsBoutonsRule) {
  GameSolver<MisereNim> solver;
  for (int i = 0; i < 125; ++i) {
    const int a = i % 5, b = i / 5 % 5, c = i / 25;
    const Outcome expected = (a ^ b ^ c) == (std::max({a, b, c}) < 2 ? 1 : 0) ? Outcome::Lose : Outcome::Win;
    EXPECT_EQ(solver.value({a, b, c}).outcome, expected);
    EXPECT_EQ(solver.value(Sum<MisereNim::Position>({{a}, {b, c}})).outcome, expected);
  }
  EXPECT_THAT([&] { solver.grundy({1}); }, ThrowsMessage<Exception>(HasSubstr("no Grundy values")));
}

/// Connect Four on 4 rows: a bit for each cell of a column, and a spare one.
struct Connect {
  using Position = std::array<std::uint32_t, 2>;
  static constexpr Outcome stuck = Outcome::Draw;
  int columns = 4;

  static std::optional<Outcome> ending(const Position& discs, int turn) {
    for (const int step : {1, 4, 5, 6}) {
      const std::uint32_t pairs = discs[1 - turn] & discs[1 - turn] >> step;
      if ((pairs & pairs >> 2 * step) != 0) return Outcome::Lose;
    }
    return std::nullopt;
  }
  void moves(const Position& discs, int turn, std::vector<Position>& out) const {
    for (int column = 0; column < columns; ++column) {
      if (const std::uint32_t cell = ((discs[0] | discs[1]) >> 5 * column & 15) + 1; cell < 16)
        out.emplace_back(discs)[turn] |= cell << 5 * column;
    }
  }
  std::array<Position, 1> images(const Position& discs) const {
    Position mirrored{};
    for (int i = 0; i < 2 * columns; ++i)
      mirrored[i % 2] |= (discs[i % 2] >> 5 * (i / 2) & 15) << 5 * (columns - 1 - i / 2);
    return {mirrored};
  }
};

TEST(GameSolver, ConnectFourHasItsPublishedTotalOnAllThreads) {
  EXPECT_EQ(GameSolver(Connect{}, {.threads = 2, .use_symmetry = false}).totals({0, 0}).positions, 161'029);  // Tromp
  EXPECT_EQ(GameSolver(Connect{}, {.trust_symmetry = true}).value({0, 0}).outcome, Outcome::Draw);
  EXPECT_EQ(GameSolver(Connect{}).totals({0, 0}), RulesSolver::open("connect", {{{"cols", "4"}}}).totals());
}

/// Coins are taken from either end of a row, and a zero earns another move.
struct Coins {
  using Position = std::vector<std::int64_t>;
  struct Move {
    Position after;
    std::int64_t points;
    bool again;
  };
  int final_points(const Position& /*row*/) const { return 1; }
  void moves(const Position& row, std::vector<Move>& out) const {
    if (row.empty()) return;
    out.push_back({{row.begin() + 1, row.end()}, row.front(), row.front() == 0});
    out.push_back({{row.begin(), row.end() - 1}, row.back(), row.back() == 0});
  }
};

std::int64_t naive_margin(std::span<const std::int64_t> row) {
  if (row.empty()) return 1;
  const auto worth = [](std::int64_t coin, std::int64_t rest) { return coin == 0 ? rest : coin - rest; };
  return std::max(worth(row.front(), naive_margin(row.subspan(1))),
                  worth(row.back(), naive_margin(row.first(row.size() - 1))));
}

TEST(GameSolver, MarginsEqualANaiveSearch) {
  std::mt19937_64 random(1);
  GameSolver<Coins> solver;
  for (int game = 0; game < 200; ++game) {
    Coins::Position row(1 + random() % 10);
    for (std::int64_t& coin : row)
      coin = (static_cast<std::int64_t>(random() % 5) - 2) * (std::int64_t{1} << game % 56);
    EXPECT_EQ(solver.value(row).margin, naive_margin(row));
    EXPECT_EQ(solver.moves(row)[0].value.margin, naive_margin(row));
  }
}

/// 0 and 1 lead to each other, 2 is lost, 3 leads to it, 4 throws, and from 5 up play never ends.
struct Wandering {
  using Position = std::int64_t;
  void moves(Position at, std::vector<Position>& out) const {
    if (at == 4) throw std::domain_error("four");
    if (at != 2) out.push_back(at < 2 ? 1 - at : at == 3 ? 2 : at + 1);
  }
};

TEST(GameSolver, OutlivesCyclesExceptionsAndLimits) {
  GameSolver<Wandering> solver({}, {.memory = 20 << 20});
  EXPECT_EQ(solver.value(0), (Value{Outcome::Draw, -1}));
  EXPECT_THROW(solver.value(4), std::domain_error);
  EXPECT_THAT([&] { solver.value(5); }, ThrowsMessage<Exception>(HasSubstr("memory limit")));
  EXPECT_THAT([&] { solver.value(0, 2); }, ThrowsMessage<Exception>(HasSubstr("turn is 0 or 1")));
  EXPECT_EQ(solver.value(3), (Value{Outcome::Win, 1, 1}));
}

struct Padded {
  char letter;
  int number;
};
static_assert(PositionType<std::tuple<bool, std::string, std::vector<std::array<Outcome, 2>>>>);
static_assert(!PositionType<Padded> && !PositionType<double> && !PositionType<int*> && !PositionType<std::string_view>);
static_assert(TwoPlayerGame<Kayles> && !TwoPlayerGame<Padded>);

}  // namespace

}  // namespace zermelo::test
