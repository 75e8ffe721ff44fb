#pragma once

#include <array>

#include "analysis/boards/monotone.hpp"
#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

/// A game in which each move puts one of the mover's stones on an empty cell for good, and the first player to fill one
/// of their winning sets wins. A full board is a draw.
struct Placement {
  static constexpr std::size_t kNoSupport = SIZE_MAX;

  /// A number beside the board that its stones decide, such as the height of a column.
  struct Counter {
    std::int64_t start;
    std::int64_t least;  // that its type allows
    std::int64_t most;
    std::vector<std::int64_t> steps = {};  // what a stone on each cell adds
  };

  std::vector<bool> is_board = {};  // by field; the cells are the numbers in those, in order
  std::vector<Counter> counters = {};
  std::int64_t empty = 0;
  std::array<std::int64_t, 2> stones = {};  // by player
  std::size_t cells = 0;
  CellSet playable = {};
  std::vector<std::size_t> supports = {};  // for each cell, the one that must be filled before it
  std::vector<std::int64_t> preferences = {};
  std::array<std::vector<CellSet>, 2> winning_sets = {};
  bool has_one_winner = false;  // every full board has a set of one player and none of the other
  std::vector<std::vector<std::size_t>> symmetries = {};  // all but the identity: where each takes each cell

  bool has_supports() const;
  std::pair<std::vector<Number>, std::vector<Number>> cells_and_counters(std::span<const Value> fields) const;
  std::vector<Number> counters_for(Algebra& algebra, std::span<const Number> board) const;
  /// The two players' stones. Nothing if play could not have led here, or has ended.
  std::optional<std::array<CellSet, 2>> stones_of(const std::vector<Datum>& fields) const;
};

/// Nothing unless the rules are proved to be such a game, however they are written.
std::optional<Placement> as_placement(const Rules& rules);

}  // namespace zermelo::symbolic
