#pragma once

#include <array>

#include "analysis/numbers/box.hpp"
#include "base/runtime/kernel_abi.hpp"

namespace zermelo::kernel {

using Point = std::array<std::int64_t, zr::kMostAxes>;

/// A range for each field, with both ends included.
struct Box {
  Point low;
  Point high;

  bool holds(const Point& point) const;
  /// The least box around both.
  Box operator|(const Box& other) const;
  bool operator==(const Box& other) const = default;
};

/// The bounds of an analysis::Reach, under one set of params.
class Closure {
 public:
  /// A constant is missing if working it out faults.
  Closure(const analysis::Reach& reach, std::vector<std::optional<std::int64_t>> constants);

  /// Whether the invariants hold in this position.
  bool admits(const Point& point) const;
  /// A box that holds the admitted positions of `start`, and that no move from an admitted position leaves. Nothing if
  /// none is found whose fields fit 32 bits.
  std::optional<Box> around(const Box& start) const;
  /// The invariants on several fields, which a box cannot express.
  const std::vector<zr::Plane>& constraints() const { return constraints_; }

 private:
  std::optional<zr::i128> greatest(const analysis::Form& form, const Box& box) const;
  std::int64_t greatest(const analysis::Cases& cases, const Box& box) const;
  Box step(const Box& start, const Box& box) const;

  const analysis::Reach& reach_;
  std::size_t fields_;
  std::vector<std::optional<std::int64_t>> constants_;
  Box limits_;  // what the invariants on one field allow
  std::vector<zr::Plane> constraints_;
  bool is_possible_ = true;
};

}  // namespace zermelo::kernel
