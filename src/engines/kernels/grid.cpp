#include "engines/kernels/grid.hpp"

#include <bit>

#include "codegen/native/kernels.hpp"

namespace zermelo::kernel {
namespace {

constexpr std::uint64_t kEveryLayer = std::uint64_t{1} << 33;

}  // namespace

GridLayout::GridLayout(const analysis::DensePlan& plan, const Box& box, bool reuses_layers)
    : plan_(&plan), axes_(emit::axes_of(plan)), box_(box), kept_layers_(kEveryLayer) {
  for (const analysis::Order::Axis& axis : axes_) cell_count_ *= static_cast<double>(extent(axis.field));
  for (std::size_t a = 1; a < axes_.size(); ++a) layer_cells_ *= static_cast<double>(extent(axes_[a].field));
  if (reuses_layers && plan.order && plan.order->longest_step) {
    // As many as stay in the cache, so that the positions along a line of best play are still there.
    constexpr double kCachedCells = 1 << 17;
    const auto spare = static_cast<std::uint64_t>(kCachedCells / layer_cells_);
    const auto needed = static_cast<std::uint64_t>(*plan.order->longest_step) + 1;
    kept_layers_ = static_cast<double>(std::max(std::bit_ceil(needed), std::bit_floor(spare)));
  }
  for (const analysis::Line& line : plan.lines) {
    double lines = 1;
    for (std::size_t i = 0; i < axes_.size(); ++i)
      lines *=
          i == line.pivot ? 1 : static_cast<double>(extent(i) + std::abs(line.direction[i]) * (extent(line.pivot) - 1));
    slot_count_ += lines;
  }
}

std::uint64_t GridLayout::number_of(const Point& point) const {
  std::int64_t number = 0;
  for (const auto& [field, sign] : axes_)
    number = number * extent(field) + (sign > 0 ? point[field] - box_.low[field] : box_.high[field] - point[field]);
  return static_cast<std::uint64_t>(number);
}

std::optional<std::uint64_t> GridLayout::place_of(std::uint64_t number, std::uint64_t solved) const {
  if (kept_layers_ == kEveryLayer) return number;
  const auto stored = static_cast<std::uint64_t>(kept_layers_) * layer_cells();
  return number + stored >= solved ? std::optional(number % stored) : std::nullopt;
}

bool GridLayout::is_continued_by(const GridLayout& other) const {
  Box longer = box_;
  const auto& [field, sign] = axes_[0];
  (sign > 0 ? longer.high : longer.low)[field] = (sign > 0 ? other.box_.high : other.box_.low)[field];
  return plan_->order && longer == other.box_ && (longer | box_) == longer && kept_layers_ == other.kept_layers_;
}

void GridLayout::describe(zr::Grid& grid) const {
  std::ranges::copy(box_.low, grid.low);
  std::ranges::copy(box_.high, grid.high);
  std::int64_t stride = 1;
  for (std::size_t a = axes_.size(); a-- > 0; stride *= extent(axes_[a].field)) grid.stride[a] = stride;
  grid.layer_mask = static_cast<std::uint64_t>(kept_layers_) - 1;
  // A line is named by where it meets the first value of its pivot, which may be outside the box.
  std::int64_t slots = 0;
  for (std::size_t number = 0; number < plan_->lines.size(); ++number) {
    const analysis::Line& line = plan_->lines[number];
    zr::Plane& slot = grid.line_slots[number] = {{}, slots};
    std::int64_t lines = 1;
    for (std::size_t a = axes_.size(); a-- > 0;) {
      const std::size_t i = axes_[a].field;
      if (i == line.pivot) continue;
      const std::int64_t slope = line.direction[i] * line.direction[line.pivot];
      slot.factors[i] = lines;
      slot.factors[line.pivot] -= slope * lines;
      slot.constant -= (box_.low[i] - slope * (slope > 0 ? box_.high : box_.low)[line.pivot]) * lines;
      lines *= extent(i) + std::abs(slope) * (extent(line.pivot) - 1);
    }
    slots += lines;
  }
  grid.slot_count = static_cast<std::uint64_t>(slots);
}

}  // namespace zermelo::kernel
