#pragma once

#include "codegen/runtime/bounds_table.hpp"

// What the two ways of searching a packing game share. `Board` is what analysis/circuits/packing_game.hpp found. Moves
// that are translations of one another have one Shape, and a set of them is the set of their first places.
// `Board::for_each_shape(turn, visit)` visits a player's shapes until that returns true.
namespace zr {

template <u32... Offset>
struct Offsets {
  ZR_INLINE static auto spread(const auto& firsts) { return ((firsts << Offset) | ... | (firsts ^ firsts)); }
  ZR_INLINE static auto all_in(const auto& places) { return ((places >> Offset) & ...); }
  ZR_INLINE static auto any_in(const auto& places) { return ((places >> Offset) | ...); }
};

// A shape has these, each an Offsets:
//   Needs, Fills   Cover, which is either, and Core, which is both
//   Last           the last place of its core
//   Later          from one move to each later one of the shape that it overlaps
template <class Shape, class Places>
ZR_INLINE Places open_moves(Shape /*shape*/, const Places& free) {
  return Shape::Needs::all_in(free) & Shape::kFirsts;
}

/// A set's image under each symmetry, by a table for each of its bytes.
template <class Board>
class Images {
 public:
  using Places = typename Board::Places;
  static constexpr u32 kCount = Board::kSymmetries;

  void prepare() {
    for (u32 byte = 0; byte < kBytes && !is_ready_; ++byte) {
      for (u32 place = 8 * byte; place < 8 * byte + 8 && place < Board::kPlaces; ++place) {
        for (u32 value = 0; value < 256; ++value) {
          for (u32 i = 0; i < kCount && (value >> place % 8 & 1) != 0; ++i)
            tables_[byte][value].at[i] |= only_bit<Places>(Board::kImages[i][place]);
        }
      }
    }
    is_ready_ = true;
  }

  struct All {
    Places at[kCount + 1];
  };

  ZR_INLINE All of(const Places& places) const {
    All all = tables_[0][bits_at(places, 0, 8)];
#pragma GCC unroll 8
    for (u32 byte = 1; byte < kBytes; ++byte) {
      const All& more = tables_[byte][bits_at(places, 8 * byte, 8)];
      for (u32 i = 0; i <= kCount; ++i) all.at[i] |= more.at[i];
    }
    return all;
  }

 private:
  static constexpr u32 kBytes = (Board::kPlaces + 7) / 8;

  alignas(64) All tables_[kBytes][256];
  bool is_ready_;
};

ZR_INLINE u64 least_of(u64 a, u64 b) { return a < b ? a : b; }
template <u32 N>
ZR_INLINE Words<N> least_of(const Words<N>& a, const Words<N>& b) {
  u32 i = N - 1;
  while (i > 0 && a.at[i] == b.at[i]) --i;
  return a.at[i] < b.at[i] ? a : b;
}

}  // namespace zr
