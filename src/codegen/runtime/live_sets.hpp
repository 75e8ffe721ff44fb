#pragma once

#include "codegen/runtime/placement.hpp"

// A placement game in which any empty cell may be taken. The search keeps, for each player, what is missing of the
// winning sets that they can still fill. Those give immediate wins, forced replies, bounds and the order of moves; and
// a cell that is in none is never tried, since a stone can only help its owner.
namespace zr {

template <class Cells, bool kHasZones>
struct ZoneOf {
  using Type = Cells;
};
template <class Cells>
struct ZoneOf<Cells, false> {
  using Type = NoZone;
};

template <class Board>
class LiveSets : public PlacementRules<Board> {
 public:
  using Base = PlacementRules<Board>;
  using Cells = typename Base::Cells;
  using Position = typename Base::Stones;
  /// Where both players could fill a set, a stone outside a zone may win first.
  using Zone = typename ZoneOf<Cells, Board::kHasOneWinner>::Type;
  static constexpr u64 kWorthTheMainTable = 0;

  Position start(void* /*data*/, const Probe& probe) {
    for (u32 player = 0; player < 2; ++player) {
      __builtin_memcpy(missing_[player], Board::kSets[player], sizeof Board::kSets[player]);
      starts_[player][1] = Board::kSetCounts[player];
    }
    return Base::stones_of(probe);
  }

  ZR_INLINE static ScoreRange bounds(const Position& position) {
    return position.empties == 0 ? ScoreRange{0, 0} : ScoreRange{2 - kWonNow, kWonNow - 1};
  }

  ZR_INLINE void expand(const Position& position, int depth, auto& moves) {
    const Prospects own = narrow(position.turn, depth, position.mover, position.other, (position.empties + 1) / 2);
    if (own.threats) return conclude(moves, kWonNow - 1, lowest(own.threats));
    const Prospects other = narrow(1 - position.turn, depth, position.other, position.mover, position.empties / 2);
    if (count_ones(other.threats) > 1) {
      const Cells first = lowest(other.threats);
      return conclude(moves, 2 - kWonNow, first | lowest(other.threats ^ first));
    }
    // By Erdos and Selfridge, a blocker can keep the potential from growing, and a filled set has 1.
    const int upper = !Board::kHasOneWinner && own.potential < kFilled / 2 ? 0 : kWonNow - (2 * own.fewest - 1);
    const int lower = !Board::kHasOneWinner && other.potential < kFilled ? 0 : 2 * other.fewest - kWonNow;
    if (upper < moves.goal || lower >= moves.goal) return moves.note(upper < moves.goal ? upper : lower);

    const Cells tried = other.threats ? other.threats : own.cells | other.cells;
    if constexpr (Board::kHasOneWinner) {
      moves.must_play = tried;
      moves.zone = other.threats;
    }
    u64 weights[2][Board::kCells] = {};
    if (!other.threats) weigh(depth, weights);
    for (Cells rest = tried; rest;) {
      const u32 cell = take_lowest(rest);
      const Position next = Base::after(position, cell);
      const u64 weight = weights[0][cell] + weights[1][cell];
      if (moves.add(next, bounds(next), cell, static_cast<i64>(weight * Board::kCells + Board::kRanks[cell]))) return;
    }
  }

 private:
  static constexpr u32 kPrecision = 32;
  static constexpr u64 kFilled = u64{1} << kPrecision;
  static constexpr u32 kMostSets = sizeof Board::kSets[0] / sizeof(Cells);

  struct Prospects {
    Cells cells{};
    Cells threats{};
    int fewest = Board::kCells;
    u64 potential = 0;  // the sum of 2 ** -missing, rounded up
  };

  ZR_INLINE static u64 weight_of(u32 missing) { return kFilled >> (missing < kPrecision ? missing : kPrecision); }
  ZR_INLINE static Cells lowest(Cells cells) { return only_bit<Cells>(take_lowest(cells)); }

  ZR_INLINE static void conclude(auto& moves, int score, const Cells& zone) {
    moves.note(score);
    if constexpr (Board::kHasOneWinner) moves.zone = zone;
  }

  /// Makes a player's list at this depth from the one above.
  ZR_INLINE Prospects narrow(u32 player, int depth, const Cells& own, const Cells& other, u32 moves_left) {
    Cells* const sets = missing_[player];
    const u32 first = starts_[player][depth + 1];
    u32 end = first;
    for (u32 i = starts_[player][depth]; i < first; ++i) {
      const Cells set = sets[i];
      sets[end] = set & ~own;
      end += !(set & other) & (Board::kHasOneWinner || count_ones(set & ~own) <= moves_left);
    }
    starts_[player][depth + 2] = end;
    Prospects found;
    for (u32 i = first; i < end; ++i) {
      const u32 missing = count_ones(sets[i]);
      found.cells |= sets[i];
      found.threats |= missing == 1 ? sets[i] : Cells{};
      found.fewest = static_cast<int>(missing) < found.fewest ? static_cast<int>(missing) : found.fewest;
      found.potential += weight_of(missing);
    }
    return found;
  }

  ZR_INLINE void weigh(int depth, u64 (&weights)[2][Board::kCells]) const {
    for (u32 player = 0; player < 2; ++player) {
      for (u32 i = starts_[player][depth + 1]; i < starts_[player][depth + 2]; ++i) {
        Cells set = missing_[player][i];
        for (const u64 weight = weight_of(count_ones(set)); set;) weights[player][take_lowest(set)] += weight;
      }
    }
  }

  // For each player, all the sets and then a list for each depth, one after another.
  Cells missing_[2][kMostSets * (Board::kCells + 2)];
  u32 starts_[2][Board::kCells + 3];
};

}  // namespace zr
