#pragma once

#include "analysis/reductions/analysis.hpp"
#include "base/buffer.hpp"
#include "engines/kernels/closure.hpp"

namespace zermelo::kernel {

/// How a box of positions lies in a flat array. Cells are numbered in the order in which a sweep solves them.
class GridLayout {
 public:
  /// With `reuses_layers`, only the last layers along the first axis are kept, if the game allows that.
  GridLayout(const analysis::DensePlan& plan, const Box& box, bool reuses_layers);

  const Box& box() const { return box_; }
  /// These are doubles, since a box may have more cells than any integer holds.
  double cell_count() const { return cell_count_; }
  double stored_cells() const { return std::min(cell_count_, kept_layers_ * layer_cells_); }
  double slot_count() const { return slot_count_; }

  // The rest is for a box that fits in memory.
  std::uint64_t layer_cells() const { return static_cast<std::uint64_t>(layer_cells_); }
  std::uint64_t number_of(const Point& point) const;
  /// Where a cell is stored; nothing if it has been overwritten by the time that `solved` cells are.
  std::optional<std::uint64_t> place_of(std::uint64_t number, std::uint64_t solved) const;
  /// Whether `other` is this with more layers at the end, so that what is solved stays valid.
  bool is_continued_by(const GridLayout& other) const;
  /// Sets all but the pointers.
  void describe(zr::Grid& grid) const;

 private:
  std::int64_t extent(std::size_t field) const { return box_.high[field] - box_.low[field] + 1; }

  const analysis::DensePlan* plan_;
  std::vector<analysis::Order::Axis> axes_;
  Box box_;
  double cell_count_ = 1;
  double layer_cells_ = 1;
  double kept_layers_;
  double slot_count_ = 0;
};

}  // namespace zermelo::kernel
