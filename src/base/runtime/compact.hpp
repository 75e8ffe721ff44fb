#pragma once

#include "base/runtime/bits.hpp"
#include "base/runtime/grids.hpp"
#include "base/runtime/keyed.hpp"

// State fields that are held as their bits in a key. Each is a sequence, so every built-in works on it; a few have
// faster overloads. They hold only values of their declared type. Anything else makes the program switch to a module
// without them.
namespace zr {

ZR_INLINE void representable(bool holds) { check(holds, 0, Fault::NeedsPlainForm); }

/// `list[N] of Low..High`. Cell i holds its value less Low in bits [i * kBits, (i + 1) * kBits).
template <i64 N, i64 Low, i64 High>
struct Cells {
  static constexpr u32 kBits = bit_width(span_of(Low, High));
  using Word = Bits<N * kBits>;
  static constexpr Word kOnes = spaced_ones<Word>(N, kBits);  // the lowest bit of each cell
  Word word;

  static constexpr i64 size() { return N; }
  ZR_INLINE i64 operator[](i64 index) const { return static_cast<i64>(bits_at(word, index * kBits, kBits)) + Low; }
  ZR_INLINE void set(i64 index, i64 value) {
    representable(value >= Low && value <= High);
    set_bits(word, index * kBits, kBits, span_of(Low, value));
  }
  /// The lowest bit of each cell that holds `value`.
  ZR_INLINE Word holding(i64 value) const {
    if (value < Low || value > High) return {};
    Word held = kOnes;
#pragma GCC unroll 8
    for (u32 bit = 0; bit < kBits; ++bit) held &= ((span_of(Low, value) >> bit & 1) != 0 ? word : ~word) >> bit;
    return held;
  }
  template <class S>
  void store(const S& sequence) {
    representable(sequence.size() == N);
    Cells fresh{};
    for (i64 i = 0; i < N; ++i) fresh.set(i, sequence[i]);
    *this = fresh;
  }
  void store(const Cells& other) { *this = other; }
};

/// `grid[Rows, Columns] of Low..High`, row by row. A row fits in one word.
template <i64 Rows, i64 Columns, i64 Low, i64 High>
struct Board {
  using Flat = Cells<Rows * Columns, Low, High>;
  using Row = Cells<Columns, Low, High>;
  static constexpr u32 kRowBits = Columns * Row::kBits;
  typename Flat::Word word;

  static constexpr i64 size() { return Rows; }
  ZR_INLINE Row operator[](i64 row) const { return {bits_at(word, row * kRowBits, kRowBits)}; }
  ZR_INLINE void set(i64 row, i64 column, i64 value) {
    representable(value >= Low && value <= High);
    set_bits(word, (row * Columns + column) * Row::kBits, Row::kBits, span_of(Low, value));
  }
  template <class Grid>
  void store(const Grid& grid) {
    representable(grid.size() == Rows);
    typename Flat::Word fresh{};
    for (i64 r = 0; r < Rows; ++r) {
      Row row{};
      row.store(grid[r]);
      set_bits(fresh, r * kRowBits, kRowBits, row.word);
    }
    word = fresh;
  }
  void store(const Board& other) { *this = other; }
};

template <i64 N, i64 Low, i64 High>
ZR_INLINE i64 count(const Cells<N, Low, High>& cells, const i64& value) {
  return count_ones(cells.holding(value));
}

template <i64 N, i64 Low, i64 High>
ZR_INLINE i64 total(const Cells<N, Low, High>& cells, u32 /*site*/) {
  i64 sum = N * Low;
#pragma GCC unroll 8
  for (u32 bit = 0; bit < cells.kBits; ++bit) sum += i64{count_ones(cells.word >> bit & cells.kOnes)} << bit;
  return sum;
}

template <i64 N, i64 Low, i64 High>
ZR_INLINE bool contains(const Cells<N, Low, High>& cells, const i64& value) {
  return static_cast<bool>(cells.holding(value));
}

template <i64 Rows, i64 Columns, i64 Low, i64 High>
ZR_INLINE i64 count_cells(const Board<Rows, Columns, Low, High>& board, const i64& value) {
  return count(Cells<Rows * Columns, Low, High>{board.word}, value);
}

/// Shifts the held cells onto their neighbours, in each direction at once; the masks stop a line at the board's sides.
template <i64 Rows, i64 Columns, i64 Low, i64 High>
ZR_INLINE bool in_a_row(const Board<Rows, Columns, Low, High>& board, const i64& value, i64 length, u32 /*site*/) {
  using Flat = Cells<Rows * Columns, Low, High>;
  constexpr u32 kCell = Flat::kBits;
  constexpr u32 kRow = Columns * kCell;
  constexpr i64 kLongestLine = larger(Rows, Columns);
  using Word = typename Flat::Word;
  constexpr u32 kWidth = 8 * sizeof(Word);  // a shift is only this long where its result is not used
  constexpr Word kFirstColumn = spaced_ones<Word>(Rows, kRow);
  if (length > kLongestLine) return false;
  const Word held = Flat{board.word}.holding(value);
  const Word with_right = held & ~(kFirstColumn << (kRow - kCell));
  const Word with_left = held & ~kFirstColumn;
  Word across = held;
  Word down = held;
  Word falling = held;
  Word rising = held;
#pragma GCC unroll 8
  for (i64 run = 1; run < length; ++run) {
    across = Columns > 1 ? with_right & across >> kCell % kWidth : Word{};
    down = Rows > 1 ? held & down >> kRow % kWidth : Word{};
    falling = Rows > 1 ? with_right & falling >> (kRow + kCell) % kWidth : Word{};
    rising = Rows > 1 ? with_left & rising >> (kRow - kCell) : Word{};
  }
  return length <= 0 || static_cast<bool>(across | down | falling | rising);
}

/// `bag[N] of Low..High`, as the number of copies of each value.
template <i64 N, i64 Low, i64 High>
struct Counts {
  static constexpr i64 kValues = High - Low + 1;
  static constexpr u32 kBits = bit_width(N);
  u64 word;

  static constexpr i64 size() { return N; }
  static constexpr u64 one(i64 value) { return u64{1} << ((value - Low) * kBits); }
  ZR_INLINE i64 copies(i64 value) const {
    return value < Low || value > High ? 0 : static_cast<i64>(word >> ((value - Low) * kBits) & low_bits(kBits));
  }
  i64 operator[](i64 index) const {
    i64 value = Low;
    while ((index -= copies(value)) >= 0) ++value;
    return value;
  }
  ZR_INLINE void replace(i64 old, i64 fresh, u32 site) {
    check(copies(old) > 0, site, Fault::NotFound);
    representable(fresh >= Low && fresh <= High);
    word += one(fresh) - one(old);
  }
  template <class S>
  void store(const S& sequence) {
    representable(sequence.size() == N);
    u64 fresh = 0;
    for (i64 i = 0; i < N; ++i) {
      representable(sequence[i] >= Low && sequence[i] <= High);
      fresh += one(sequence[i]);
    }
    word = fresh;
  }
  void store(const Counts& other) { *this = other; }

  ZR_INLINE u64 rank(const BagTable& table) const {
    const u64 prefixes = word * (low_bits(kValues * kBits) / low_bits(kBits));
    u64 total = 0;
#pragma GCC unroll 16
    for (i64 v = 1; v < kValues; ++v) {
      total += table.by_prefix[v * (N + 1) + static_cast<i64>(prefixes >> ((v - 1) * kBits) & low_bits(kBits))];
    }
    return total;
  }
  ZR_INLINE void unrank(u64 rank, const BagTable& table) {
    if (table.counts != nullptr) {
      word = table.counts[rank];
      return;
    }
    word = 0;
    for (i64 i = N - 1, code = kValues - 1; i >= 0; --i) {
      while (table.term[i * kValues + code] > rank) --code;
      rank -= table.term[i * kValues + code];
      word += one(code + Low);
    }
  }
};

template <i64 N, i64 Low, i64 High>
ZR_INLINE i64 count(const Counts<N, Low, High>& bag, const i64& value) {
  return bag.copies(value);
}

template <i64 N, i64 Low, i64 High>
ZR_INLINE bool contains(const Counts<N, Low, High>& bag, const i64& value) {
  return bag.copies(value) > 0;
}

/// `set of Low..High`. Bit i stands for Low + i.
template <i64 Low, i64 High>
struct Bitmap {
  u64 word;

  ZR_INLINE static u64 bit(i64 value) { return span_of(Low, value) <= High - Low ? u64{1} << (value - Low) : 0; }
  /// Items outside the range are left out, unless they are `needed`.
  template <class S>
  ZR_INLINE static u64 bits_of(const S& items, bool needed) {
    if constexpr (__is_same(S, Bitmap)) return items.word;
    u64 bits = 0;
    for (i64 i = 0; i < items.size(); ++i) {
      representable(!needed || bit(items[i]) != 0);
      bits |= bit(items[i]);
    }
    return bits;
  }

  ZR_INLINE i64 size() const { return __builtin_popcountll(word); }
  i64 operator[](i64 index) const {
    u64 rest = word;
    for (; index > 0; --index) rest &= rest - 1;
    return Low + __builtin_ctzll(rest);
  }
  ZR_INLINE bool find(i64 value) const { return (word & bit(value)) != 0; }
  ZR_INLINE void append(i64 value) { word |= bits_of(Span<i64>{&value, 1}, true); }
  ZR_INLINE void discard(i64 value) { word &= ~bit(value); }
  template <class S>
  ZR_INLINE void store(const S& items) {
    word = bits_of(items, true);
  }
};

template <class Result, char Sign, i64 Low, i64 High, class B>
ZR_INLINE Bitmap<Low, High> combine(const Bitmap<Low, High>& a, const B& b) {
  const u64 bits = a.bits_of(b, Sign == '|' || Sign == '^');
  return {Sign == '|' ? a.word | bits : Sign == '&' ? a.word & bits : Sign == '-' ? a.word & ~bits : a.word ^ bits};
}

}  // namespace zr
