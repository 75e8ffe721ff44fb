#pragma once

#include "base/runtime/sequences.hpp"

// The built-ins on grids of any form.
namespace zr {

template <class Grid>
i64 width_of(const Grid& grid, u32 site) {
  const i64 width = grid.size() > 0 ? grid[0].size() : 0;
  for (i64 r = 1; r < grid.size(); ++r) check(grid[r].size() == width, site, Fault::Ragged, width, grid[r].size());
  return width;
}

template <class View>
struct Mirrored {
  View grid;

  i64 size() const { return grid.size(); }
  auto operator[](i64 row) const { return reversed(grid[row]); }
};

template <class View>
struct Column {
  View grid;
  i64 column;

  i64 size() const { return grid.size(); }
  auto operator[](i64 row) const { return view(grid[row][column]); }
};

template <class View>
struct Transposed {
  View grid;
  i64 width;

  i64 size() const { return width; }
  Column<View> operator[](i64 column) const { return {grid, column}; }
};

template <class Grid>
auto mirror(const Grid& grid) {
  return Mirrored<decltype(view(grid))>{view(grid)};
}

template <class Grid>
auto transpose(const Grid& grid, u32 site) {
  return Transposed<decltype(view(grid))>{view(grid), width_of(grid, site)};
}

template <class Grid, class T>
i64 count_cells(const Grid& grid, const T& value) {
  i64 total = 0;
  for (i64 r = 0; r < grid.size(); ++r) total += count(grid[r], value);
  return total;
}

template <class Grid, class T>
bool in_a_row(const Grid& grid, const T& value, i64 length, u32 site) {
  const i64 width = width_of(grid, site);
  for (i64 r = 0; r < grid.size(); ++r) {
    for (i64 c = 0; c < width; ++c) {
      if (!equal(grid[r][c], value)) continue;
      for (int direction = 0; direction < 4; ++direction) {
        const i64 down = direction == 0 ? 0 : 1;
        const i64 right = direction == 0 ? 1 : direction - 2;
        i64 run = 1;
        for (i64 y = r + down, x = c + right; y < grid.size() && x >= 0 && x < width && equal(grid[y][x], value);
             ++run) {
          y += down;
          x += right;
        }
        if (run >= length) return true;
      }
    }
  }
  return length <= 0;
}

template <class T, class Grid>
List<List<List<T>>> regions(const Grid& grid, const T& wall, u32 site) {
  const i64 width = width_of(grid, site);
  const i64 stride = width + 1;  // `open` has a closed border, so that neighbours need no bounds checks
  List<char8_t> open = repeat<List<char8_t>>(Letter{0}, (grid.size() + 2) * stride);
  for (i64 r = 0; r < grid.size(); ++r) {
    for (i64 c = 0; c < width; ++c) open[(r + 1) * stride + c] = !equal(grid[r][c], wall);
  }
  List<List<List<T>>> all;
  List<Tuple<i64, i64>> cells;
  const auto reach = [&](i64 r, i64 c) {
    if (open[(r + 1) * stride + c]) cells.append({r, {c, {}}});
    open[(r + 1) * stride + c] = 0;
  };
  for (i64 top = 0; top < grid.size(); ++top) {
    for (i64 start = 0; start < width; ++start) {
      reach(top, start);
      if (cells.size() == 0) continue;
      i64 bottom = top;
      i64 left = start;
      i64 right = start;
      for (i64 i = 0; i < cells.size(); ++i) {
        const i64 r = cells[i].head;
        const i64 c = cells[i].tail.head;
        bottom = r > bottom ? r : bottom;
        left = c < left ? c : left;
        right = c > right ? c : right;
        reach(r + 1, c);
        reach(r - 1, c);
        reach(r, c + 1);
        reach(r, c - 1);
      }
      List<List<T>> region;
      for (i64 r = top; r <= bottom; ++r) region.append(repeat<List<T>>(Span<T>{&wall, 1}, right - left + 1));
      for (i64 i = 0; i < cells.size(); ++i) {
        region[cells[i].head - top][cells[i].tail.head - left] = own<T>(grid[cells[i].head][cells[i].tail.head]);
      }
      all.append(moved(region));
      cells.clear();
    }
  }
  return all;
}

}  // namespace zr
