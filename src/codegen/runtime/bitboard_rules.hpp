#pragma once

#include "codegen/runtime/tuned_order.hpp"

// Rules that analysis/circuits/bitboards.hpp has made into formulas, as alpha_beta.hpp needs them. The moves are in
// families, in which each has a cell of its own. `Board` has
//   legal(bits, turn, cells)    for each family, the cells whose moves are legal
//   kFamily[turn][family]       their points, and who moves next
//   kMove[turn][family][cell]   what one flips
//   is_over(bits, turn, result), stuck(bits, turn), may_fault(bits, turn)
namespace zr {

using Lanes [[gnu::vector_size(32)]] = u64;

struct MoveFamily {
  int points;
  bool again;
  u32 turn;
};

/// Four cubes, each with the bits that are flipped if it holds.
template <u32 N>
struct FlipBlock {
  Lanes care[N];
  Lanes want[N];
  Lanes flips[N];
};

template <u32 N>
struct BitboardMove {
  Words<N> flips;  // always
  u32 first_block;
  u32 blocks;
  int preference;
};

template <class Board>
struct BitboardPosition {
  static constexpr u32 kWords = (Board::kBits + 63) / 64;

  Words<kWords> bits;
  u32 turn;

  ZR_INLINE BitboardPosition after(u32 family, u32 cell) const {
    const BitboardMove<kWords>& move = Board::kMove[turn][family][cell];
    BitboardPosition next{bits ^ move.flips, Board::kFamily[turn][family].turn};
    if constexpr (Board::kMostBlocks > 0) {
      // Where the moves have about as many, they are padded to the same number.
      const u32 count = Board::kAreBlocksEven ? Board::kMostBlocks : move.blocks;
      Lanes flips[kWords] = {};
      for (const FlipBlock<kWords>*block = Board::kBlocks + move.first_block, *end = block + count; block != end;
           ++block) {
        Lanes misses{};
        for (u32 i = 0; i < kWords; ++i) misses |= (block->care[i] & bits.at[i]) ^ block->want[i];
        for (u32 i = 0; i < kWords; ++i) flips[i] |= block->flips[i] & reinterpret_cast<Lanes>(misses == 0);
      }
      for (u32 i = 0; i < kWords; ++i) next.bits.at[i] ^= flips[i][0] | flips[i][1] | flips[i][2] | flips[i][3];
    }
    return next;
  }

  /// Calls `visit(family, cell)` until that returns true. Returns whether there is any move.
  ZR_INLINE bool for_each_move(auto visit) const {
    typename Board::Cells legal[Board::kFamilies];
    Board::legal(bits, turn, legal);
    bool has_move = false;
    for (u32 family = 0; family < Board::kFamilies; ++family) {
      for (auto rest = legal[family]; rest;) {
        has_move = true;
        if (visit(family, take_lowest(rest))) return true;
      }
    }
    return has_move;
  }
};

template <class Board>
class BitboardRules {
 public:
  using Position = BitboardPosition<Board>;
  using Zone = NoZone;
  static constexpr u32 kKeyWords = (Board::kBits + 1 + kSpareKeyBits + 63) / 64;
  static constexpr bool kIsScoring = Board::kIsScoring;
  static constexpr bool kTakesOrdering = true;
  static constexpr u64 kWorthATable = 12;
  static constexpr u64 kWorthTheMainTable = 48;
  static constexpr u64 kImageCost = Board::kSymmetries == 0 ? ~u64{0} : 64 * Board::kSymmetries;

  /// The probe gives a key.
  Position start(void* /*data*/, const Probe& probe) {
    order_.start(probe);
    Words<kKeyWords> given;
    __builtin_memcpy(&given, probe.position, sizeof given);
    const auto turn = static_cast<u32>(bits_at(given, Board::kBits, 1));
    set_bits(given, Board::kBits, 1, 0);
    return {bits_from<Words<Position::kWords>>(given, 0), turn};
  }

  ZR_INLINE static Words<kKeyWords> key(const Position& position) {
    Words<kKeyWords> made = bits_from<Words<kKeyWords>>(position.bits, 0);
    made.at[Board::kBits / 64] |= u64{position.turn} << Board::kBits % 64;
    return made;
  }

  ZR_INLINE static ScoreRange bounds(const Position& position) {
    if (i64 result = 0; Board::is_over(position.bits, position.turn, result))
      return {score_of<kIsScoring>(result), score_of<kIsScoring>(result)};
    if constexpr (kIsScoring) return {-4 * kWonNow, 4 * kWonNow};
    return {Board::kMayLoseIfStuck ? -kWonNow : 1 - kWonNow, Board::kMayWinIfStuck ? kWonNow : kWonNow - 1};
  }

  ZR_INLINE static u32 level(const Position& /*position*/, int depth) { return static_cast<u32>(depth) % kLevels; }

  ZR_INLINE static void expand(const Position& position, int /*depth*/, auto& moves) {
    if (ZR_RARELY(Board::may_fault(position.bits, position.turn))) return moves.give_up(Probe::Status::Unfit);
    const bool has_move = position.for_each_move([&](u32 family, u32 cell) ZR_INLINED {
      const Position next = position.after(family, cell);
      const MoveFamily& kind = Board::kFamily[position.turn][family];
      return moves.add(next, bounds(next), number_of(family, cell),
                       Board::kMove[position.turn][family][cell].preference, kIsScoring ? kind.points : 0,
                       Board::kMovesAgain && kind.again);
    });
    if (!has_move) moves.note(score_of<kIsScoring>(Board::stuck(position.bits, position.turn)));
  }

  ZR_INLINE i64 order(const Position& position, const auto& move, u64 usual_work, u64& moves_made) const {
    return order_.of<Board::kIsPartizan>(
        move, position.turn, count_ones(position.bits ^ move.after.bits), usual_work,
        [&](bool passes, bool looks_for_wins) {
          return survey({move.after.bits, move.after.turn ^ (passes ? 1U : 0U)}, looks_for_wins, moves_made);
        });
  }

  ZR_INLINE void learn(const Position& position, u32 good, u32 bad, u64 work) {
    order_.learn(position.turn, good, bad, work);
    if (ZR_RARELY(++lessons_ % kLessonsBetweenReviews == 0)) find_strong_moves();
  }

  static void for_each_image(const Position& position, Zone /*zone*/, auto visit) {
    for (u32 symmetry = 0; symmetry < Board::kSymmetries; ++symmetry) {
      Position image{{}, position.turn};
      for (auto rest = position.bits; rest;) set_bits(image.bits, Board::kImages[symmetry][take_lowest(rest)], 1, 1);
      visit(key(image), Zone{});
    }
  }

 private:
  static constexpr u64 kLessonsBetweenReviews = 1 << 12;

  ZR_INLINE static u32 number_of(u32 family, u32 cell) {
    const u32 number = family * Board::kCells + cell;
    return Board::kFamilies * Board::kCells > kMoveNumbers ? number % kMoveNumbers : number;
  }

  [[gnu::noinline]] void find_strong_moves() {
    for (u32 turn = 0; turn < 2; ++turn) {
      for (u32 family = 0; family < Board::kFamilies; ++family) {
        strong_[turn][family] = {};
        for (u32 cell = 0; cell < Board::kCells; ++cell) {
          if (order_.is_strong(turn, number_of(family, cell)))
            strong_[turn][family] |= only_bit<typename Board::Cells>(cell);
        }
      }
    }
  }

  [[gnu::noinline]] Survey survey(const Position& position, bool looks_for_wins, u64& moves_made) const {
    typename Board::Cells legal[Board::kFamilies];
    Board::legal(position.bits, position.turn, legal);
    ++moves_made;
    Survey found;
    for (u32 family = 0; family < Board::kFamilies; ++family) {
      const MoveFamily& kind = Board::kFamily[position.turn][family];
      found.count += count_ones(legal[family]) + count_ones(legal[family] & strong_[position.turn][family]);
      if (kIsScoring && legal[family]) found.best = larger(found.best, kind.points);
      for (auto rest = legal[family]; !kIsScoring && Board::kHasEndings && looks_for_wins && rest; ++moves_made) {
        const Position next = position.after(family, take_lowest(rest));
        if (i64 result = 0; Board::is_over(next.bits, next.turn, result))
          found.best += result == (kind.again ? 1 : -1) ? 1 : 0;
      }
    }
    return found;
  }

  TunedOrder order_;
  u64 lessons_;
  typename Board::Cells strong_[2][Board::kFamilies];  // such a reply counts twice
};

}  // namespace zr
