#include <algorithm>
#include <set>

#include "lang/operations.hpp"

namespace zermelo::lang {
namespace {

using Cell = std::pair<std::int64_t, std::int64_t>;

class Grid {
 public:
  Grid(const Datum& rows, const Location& at) : rows_(rows) {
    for (const Datum& row : rows.items()) {
      if (std::ssize(row.items()) != width()) throw fault_at(at, zr::Fault::Ragged, width(), std::ssize(row.items()));
    }
  }

  std::int64_t height() const { return std::ssize(rows_.items()); }
  std::int64_t width() const { return height() == 0 ? 0 : std::ssize(rows_[0].items()); }
  bool holds(Cell cell) const {
    return cell.first >= 0 && cell.first < height() && cell.second >= 0 && cell.second < width();
  }
  const Datum& operator[](Cell cell) const {
    return rows_[static_cast<std::size_t>(cell.first)][static_cast<std::size_t>(cell.second)];
  }
  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (std::int64_t i = 0; i < height() * width(); ++i) all.emplace_back(i / width(), i % width());
    return all;
  }

 private:
  const Datum& rows_;
};

Datum make_grid(std::int64_t height, std::int64_t width, const std::function<Datum(Cell)>& value_at) {
  std::vector<Datum> rows;
  for (std::int64_t r = 0; r < height; ++r) {
    rows.push_back(Datum::list({}));
    for (std::int64_t c = 0; c < width; ++c) rows.back().edit_items().push_back(value_at({r, c}));
  }
  return Datum::list(std::move(rows));
}

bool in_a_row(const Grid& grid, const Datum& value, std::int64_t length) {
  for (const Cell& start : grid.cells()) {
    for (const Cell& step : {Cell{0, 1}, Cell{1, 0}, Cell{1, 1}, Cell{1, -1}}) {
      std::int64_t run = 0;
      for (Cell at = start; grid.holds(at) && grid[at] == value; at = {at.first + step.first, at.second + step.second})
        ++run;
      if (run >= length) return true;
    }
  }
  return length <= 0;
}

Datum regions(const Grid& grid, const Datum& wall) {
  std::vector<Datum> found;
  std::set<Cell> seen;
  for (const Cell& start : grid.cells()) {
    std::set<Cell> region;
    Cell low = start;
    Cell high = start;
    for (std::vector<Cell> pending{start}; !pending.empty();) {
      const auto [r, c] = pending.back();
      pending.pop_back();
      if (!grid.holds({r, c}) || grid[{r, c}] == wall || !seen.insert({r, c}).second) continue;
      region.insert({r, c});
      low.second = std::min(low.second, c);
      high = {std::max(high.first, r), std::max(high.second, c)};
      pending.insert(pending.end(), {{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}});
    }
    if (region.empty()) continue;
    found.push_back(make_grid(high.first - low.first + 1, high.second - low.second + 1, [&](Cell offset) {
      const Cell cell{low.first + offset.first, low.second + offset.second};
      return region.contains(cell) ? grid[cell] : wall;
    }));
  }
  return Datum::list(std::move(found));
}

}  // namespace

Datum apply_grid_builtin(const Expr& call, const std::vector<Datum>& arguments) {
  if (call.calls(Builtin::Mirror) || call.calls(Builtin::Flip)) {
    std::vector<Datum> rows = arguments[0].items();
    if (call.calls(Builtin::Flip)) std::ranges::reverse(rows);
    if (call.calls(Builtin::Mirror)) {
      for (Datum& row : rows) std::ranges::reverse(row.edit_items());
    }
    return Datum::list(std::move(rows));
  }
  if (call.calls(Builtin::CountCells)) {
    std::int64_t count = 0;
    for (const Datum& row : arguments[0].items()) count += std::ranges::count(row.items(), arguments[1]);
    return count;
  }
  const Grid grid(arguments[0], call.at);
  if (call.calls(Builtin::InARow)) return Datum::truth(in_a_row(grid, arguments[1], arguments[2].number()));
  if (call.calls(Builtin::Regions)) return regions(grid, arguments[1]);
  return make_grid(grid.width(), grid.height(), [&](Cell cell) { return grid[{cell.second, cell.first}]; });
}

}  // namespace zermelo::lang
