#pragma once

#include "codegen/runtime/values.hpp"

// Positions as cells of a Grid. `Game` says how its fields, which are all numbers, lie along the axes: axis a holds the
// field kField[a], upwards if kSign[a] is 1 and else downwards. `Game::spread(f, then)` calls `then(f[0], f[1], ...)`.
namespace zr {

template <class Game, class Kind>
struct CellArray {
  using Cell = typename Kind::Cell;
  static constexpr u32 kAxes = Game::kAxes;
  static constexpr u32 kInner = kAxes - 1;

  // Copies, which the compiler can keep in registers.
  i64 origin[kAxes];
  i64 extent[kAxes];
  i64 stride[kAxes];
  i64 layer_mask;
  Cell* cells[2];

  ZR_INLINE explicit CellArray(const Grid& grid)
      : layer_mask(static_cast<i64>(grid.layer_mask)),
        cells{static_cast<Cell*>(grid.cells[0]), static_cast<Cell*>(grid.cells[1])} {
#pragma GCC unroll 8
    for (u32 a = 0; a < kAxes; ++a) {
      origin[a] = (Game::kSign[a] > 0 ? grid.low : grid.high)[Game::kField[a]];
      extent[a] = grid.high[Game::kField[a]] - grid.low[Game::kField[a]] + 1;
      stride[a] = grid.stride[a];
    }
  }

  ZR_INLINE i64 coordinate(u32 a, const i64* fields) const {
    return Game::kSign[a] * (fields[Game::kField[a]] - origin[a]);
  }
  ZR_INLINE void place(u32 a, i64 coordinate, i64* fields) const {
    fields[Game::kField[a]] = origin[a] + Game::kSign[a] * coordinate;
  }

  ZR_INLINE i64 index(auto... field) const {
    const i64 fields[] = {field...};
    i64 at = coordinate(kInner, fields);
#pragma GCC unroll 8
    for (u32 a = 0; a + 1 < kAxes; ++a)
      at += (coordinate(a, fields) & (a == 0 && Game::kReusesLayers ? layer_mask : -1)) * stride[a];
    return at;
  }

  ZR_INLINE bool holds(auto... field) const {
    const i64 fields[] = {field...};
    bool is_inside = true;
#pragma GCC unroll 8
    for (u32 a = 0; a < kAxes; ++a) {
      const u64 gap = Game::kSign[a] > 0 ? span_of(origin[a], fields[Game::kField[a]])
                                         : span_of(fields[Game::kField[a]], origin[a]);
      is_inside &= gap < static_cast<u64>(extent[a]);
    }
    return is_inside;
  }

  ZR_INLINE void fields_at(u64 index, i64* fields) const {
#pragma GCC unroll 8
    for (u32 a = 0; a + 1 < kAxes; index %= static_cast<u64>(stride[a++]))
      place(a, static_cast<i64>(index / static_cast<u64>(stride[a])), fields);
    place(kInner, static_cast<i64>(index), fields);
  }

  /// Narrows a run along the innermost axis, from `first` up to `end`, to the cells that meet the grid's constraints.
  ZR_INLINE void clip(const Grid& grid, i64* fields, i64& first, i64& end) const {
    place(kInner, 0, fields);
    for (const Plane* plane = grid.constraints; plane != grid.constraints + grid.constraint_count; ++plane) {
      i64 slack = plane->constant;
#pragma GCC unroll 8
      for (u32 i = 0; i < kAxes; ++i) slack += plane->factors[i] * fields[i];
      const i64 slope = Game::kSign[kInner] * plane->factors[Game::kField[kInner]];
      if (slope > 0) first = larger(first, -floor_divide(slack, slope));
      if (slope < 0) end = -larger(-end, -floor_divide(slack, -slope) - 1);
      if (slope == 0 && slack < 0) end = first;
    }
  }

  /// Calls `row(fields, first, end)` for runs along the innermost axis, in order. It returns the fuel that it used.
  ZR_INLINE void for_each_row(const Grid& grid, const int* stop, Stretch& stretch, auto row) const {
    constexpr i64 kLongestRow = 4096;
    i64 fields[kAxes];
    fields_at(stretch.next, fields);
    i64 start = coordinate(kInner, fields);
    i64 left = static_cast<i64>(stretch.end - stretch.next);
    i64 fuel = stretch.fuel;
    // Rows start short, and stay so if their cells have many moves, so that the fuel is not overdrawn by much.
    for (i64 most = 16; left > 0 && fuel > 0;) {
      poll(stop);
      const i64 count = -larger(larger(start - extent[kInner], -left), -most);
      i64 first = start;
      i64 end = start + count;
      clip(grid, fields, first, end);
      const i64 used = row(fields, first, end);
      if (most < kLongestRow && used < 16 * kLongestRow) most *= 2;
      fuel -= used + 1;
      left -= count;
      start += count;
      if (start < extent[kInner]) continue;
      start = 0;
#pragma GCC unroll 8
      for (u32 a = kInner; a > 0; --a) {
        const i64 next = coordinate(a - 1, fields) + 1;
        place(a - 1, next < extent[a - 1] ? next : 0, fields);
        if (next < extent[a - 1]) break;
      }
    }
    stretch.next = stretch.end - static_cast<u64>(left);
    stretch.fuel = fuel;
  }
};

template <class Game>
i64 fields_of(void* data, const u64* key, i64* out) {
  return Game::unpack(*static_cast<typename Game::Data*>(data), key, [&](i64 turn, auto... fields) {
    ((*out++ = fields), ...);
    return turn;
  });
}

}  // namespace zr
