#pragma once

#include "base/runtime/compact.hpp"

// Simple counts over a field, among which the program looks for some that play only ever moves one way.
namespace zr {

template <class T>
ZR_INLINE void measure(Measures& total, const T& value) {
  if constexpr (Scalar<T>) {
    total = {total.cells + 1, total.zeros + (value == 0 ? 1 : 0), total.sum + static_cast<u32>(value)};
  } else if constexpr (Sequence<T>) {
    for (i64 i = 0; i < value.size(); ++i) measure(total, value[i]);
  } else if constexpr (requires { value.head; }) {
    measure(total, value.head);
    measure(total, value.tail);
  }
}

template <i64 N, i64 Low, i64 High>
ZR_INLINE void measure(Measures& total, const Cells<N, Low, High>& cells) {
  total = {N, static_cast<u32>(count(cells, i64{0})), static_cast<u32>(N * Low)};
#pragma GCC unroll 8
  for (u32 bit = 0; bit < cells.kBits; ++bit) total.sum += count_ones(cells.word >> bit & cells.kOnes) << bit;
}

template <i64 Rows, i64 Columns, i64 Low, i64 High>
ZR_INLINE void measure(Measures& total, const Board<Rows, Columns, Low, High>& board) {
  measure(total, Cells<Rows * Columns, Low, High>{board.word});
}

template <i64 N, i64 Low, i64 High>
ZR_INLINE void measure(Measures& total, const Counts<N, Low, High>& bag) {
  total = {N, static_cast<u32>(bag.copies(0)), 0};
  for (i64 value = Low; value <= High; ++value) total.sum += static_cast<u32>(value * bag.copies(value));
}

template <i64 Low, i64 High>
ZR_INLINE void measure(Measures& total, const Bitmap<Low, High>& set) {
  total = {static_cast<u32>(set.size()), static_cast<u32>(set.find(0)), 0};
  for (u64 rest = set.word; rest != 0; rest &= rest - 1) total.sum += static_cast<u32>(Low + __builtin_ctzll(rest));
}

}  // namespace zr
