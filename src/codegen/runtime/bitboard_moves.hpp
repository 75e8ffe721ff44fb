#pragma once

#include "codegen/runtime/bitboard_rules.hpp"

// Writes out every child from the bitboards, for solving a game whole. A key holds the same bits in another order:
// `Board::kKeyBit` gives the key's bit for each of the bitboards', and `Board::kPlace` the reverse.
namespace zr {

template <class Board, bool kAnnotated>
class BitboardMoves {
 public:
  static bool expand(const u64* keys, u64 count, Sink& out, Node* nodes) {
    for (u64 i = 0; i < count; ++i, keys += kLength) {
      Key key;
      __builtin_memcpy(&key, keys + kLength - kWords, sizeof key);
      const Position position = position_of(key);
      i64 result = 0;
      if (!Board::is_over(position.bits, position.turn, result)) {
        if (ZR_RARELY(Board::may_fault(position.bits, position.turn))) return false;
        const bool has_move = position.for_each_move([&](u32 family, u32 cell) ZR_INLINED {
          write(key, position, position.after(family, cell), Board::kFamily[position.turn][family], out);
          return false;
        });
        result = has_move ? 0 : Board::stuck(position.bits, position.turn);
      }
      nodes[i] = {static_cast<u64>(out.at - out.begin), result};
    }
    return true;
  }

 private:
  static constexpr u32 kWords = (Board::kKeyBits + 63) / 64;
  static constexpr u32 kLength = Board::kKeyBits < 64 ? 1 : 1 + kWords;
  using Key = Words<kWords>;
  using Position = BitboardPosition<Board>;

  ZR_INLINE static Position position_of(Key rest) {
    Position position{{}, Board::kIsPartizan ? static_cast<u32>(rest.at[0] & 1) : 0};
    rest.at[0] ^= position.turn;
    while (rest) flip(position.bits, Board::kPlace[take_lowest(rest)]);
    return position;
  }

  template <u32 N>
  ZR_INLINE static void flip(Words<N>& bits, u32 place) {
    bits.at[N == 1 ? 0 : place / 64] ^= u64{1} << place % 64;
  }

  ZR_INLINE static void write(Key key, const Position& before, const Position& after, const MoveFamily& kind,
                              Sink& out) {
    for (auto changed = before.bits ^ after.bits; changed;) flip(key, Board::kKeyBit[take_lowest(changed)]);
    if constexpr (Board::kIsPartizan) key.at[0] ^= before.turn ^ after.turn;
    if constexpr (kAnnotated) {
      out.push(kLength << 1 | (kind.again ? 1 : 0));
      out.push(static_cast<u64>(i64{kind.points}));
    }
    if constexpr (kLength > 1) out.push(kLongKey + kWords);
    for (const u64 word : key.at) out.push(word);
  }
};

}  // namespace zr
