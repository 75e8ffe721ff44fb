#pragma once

#include "codegen/runtime/alpha_beta.hpp"

// What the two ways of searching a placement game share. `Board` is what analysis/boards/placement.hpp found, as
// constants.
namespace zr {

template <class Board>
struct PlacementRules {
  using Cells = Bits<Board::kCells>;
  static constexpr u32 kKeyWords = (2 * Board::kCells + 1 + kSpareKeyBits + 63) / 64;
  static constexpr bool kIsScoring = false;
  static constexpr bool kTakesOrdering = false;
  static constexpr u64 kWorthATable = 0;
  static constexpr u64 kImageCost = Board::kSymmetries == 0 ? ~u64{0} : 64 * Board::kSymmetries;

  struct Stones {
    Cells mover;
    Cells other;
    u32 turn;
    u32 empties;
  };

  /// The probe gives the turn, and then each player's stones.
  static Stones stones_of(const Probe& probe) {
    Cells held[2];
    __builtin_memcpy(held, probe.position + 1, sizeof held);
    const auto turn = static_cast<u32>(probe.position[0]);
    return {held[turn], held[1 - turn], turn, count_ones(Board::kPlayable & ~(held[0] | held[1]))};
  }

  ZR_INLINE static Stones after(const Stones& stones, u32 cell) {
    return {stones.other, stones.mover | only_bit<Cells>(cell), 1 - stones.turn, stones.empties - 1};
  }

  ZR_INLINE static Words<kKeyWords> key(const Stones& stones) {
    Words<kKeyWords> mover{};
    Words<kKeyWords> other{};
    __builtin_memcpy(&mover, &stones.mover, sizeof(Cells));
    __builtin_memcpy(&other, &stones.other, sizeof(Cells));
    return mover | other << Board::kCells | Words<kKeyWords>{stones.turn} << 2 * Board::kCells;
  }

  ZR_INLINE static u32 level(const Stones& stones, int /*depth*/) { return stones.empties % kLevels; }
  ZR_INLINE static i64 order(const Stones& /*stones*/, const auto& move, u64 /*usual_work*/, u64& /*moves_made*/) {
    return move.order;
  }
  ZR_INLINE static void learn(const Stones& /*stones*/, u32 /*good*/, u32 /*bad*/, u64 /*work*/) {}

  template <class Zone>
  static void for_each_image(const Stones& stones, const Zone& zone, auto visit) {
    for (u32 symmetry = 0; symmetry < Board::kSymmetries; ++symmetry) {
      visit(key({image_of(stones.mover, symmetry), image_of(stones.other, symmetry), stones.turn, 0}),
            image_of(zone, symmetry));
    }
  }

 private:
  static NoZone image_of(NoZone zone, u32 /*symmetry*/) { return zone; }
  static Cells image_of(Cells cells, u32 symmetry) {
    Cells image{};
    while (cells) image |= only_bit<Cells>(Board::kImages[symmetry][take_lowest(cells)]);
    return image;
  }
};

}  // namespace zr
