#pragma once

#include "codegen/runtime/placement.hpp"

// A placement game in which cells wait for their supports, so that there are few moves and each must be quick.
// `Board` has formulas of shifts, for all cells at once:
//   threats(stones)      the cells that would complete a winning set
//   resting_on(cells)    those whose support is among these
//   supporting(cells)    the supports of these
// Only moves that leave no immediate win are made, so no position but the root has one.
namespace zr {

template <class Board>
struct ShiftedLines : PlacementRules<Board> {
  using Base = PlacementRules<Board>;
  using Cells = typename Base::Cells;
  using Zone = NoZone;
  static constexpr u64 kWorthTheMainTable = 12;

  struct Position : Base::Stones {
    Cells safe;  // the moves that do not lose at once
  };

  static Position start(void* /*data*/, const Probe& probe) {
    const auto stones = Base::stones_of(probe);
    return {stones, safe_moves(stones, Board::threats(stones.other))};
  }

  static ScoreRange bounds(const Position& root) {
    if (Board::threats(root.mover) & open_cells(root)) return {kWonNow - 1, kWonNow - 1};
    return known(root);
  }

  ZR_INLINE static void expand(const Position& position, int /*depth*/, auto& moves) {
    for (Cells rest = position.safe; rest;) {
      const u32 cell = take_lowest(rest);
      const auto stones = Base::after(position, cell);
      const Cells threats = Board::threats(stones.other) & ~(stones.mover | stones.other);
      const Position next{stones, safe_moves(stones, threats)};
      if (moves.add(next, known(next), cell, count_ones(threats) * Board::kCells + Board::kRanks[cell])) return;
    }
  }

 private:
  ZR_INLINE static Cells open_cells(const typename Base::Stones& stones) {
    const Cells taken = stones.mover | stones.other;
    return (Board::kUnsupported | Board::resting_on(taken)) & ~taken;
  }

  ZR_INLINE static Cells safe_moves(const typename Base::Stones& stones, const Cells& threats) {
    const Cells open = open_cells(stones);
    const Cells forced = open & threats;
    const u32 count = count_ones(forced);
    return (count == 0   ? open
            : count == 1 ? forced
                         : Cells{}) &
           ~Board::supporting(threats & ~(stones.mover | stones.other));
  }

  ZR_INLINE static ScoreRange known(const Position& position) {
    if (!position.safe && position.empties > 0) return {2 - kWonNow, 2 - kWonNow};
    return {position.empties >= 4 ? 4 - kWonNow : 0, position.empties >= 3 ? kWonNow - 3 : 0};
  }
};

}  // namespace zr
