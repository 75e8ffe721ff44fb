#pragma once

#include <optional>
#include <vector>

#include "base/datum.hpp"

namespace zermelo {

/// The swept names' values, in the order written. A whole point goes on with the runner's other variables.
using Point = std::vector<Datum>;

/// About how large a case is.
struct Scale {
  std::int64_t length = 1;  // of its lists and texts
  std::int64_t number = 1;
  bool is_near = false;      // most numbers are close to that one
  bool is_lopsided = false;  // only one or two of its measures are that large, and the others are tiny
};

/// Gives points that are positions of a problem, where a sweep would give any that the types allow. Its choices are
/// seeded. Each call may come to nothing.
class CaseSource {
 public:
  virtual ~CaseSource() = default;
  virtual std::optional<Point> drawn(const Scale& scale) = 0;
  /// One that is much like a point that was drawn.
  virtual std::optional<Point> like(const Point& point) = 0;
  /// Whether the constraints are all of the kinds that a law's domain states, so that any point of it may be a case.
  virtual bool is_plain() const = 0;
  // Whether the cases change with each measure of a Scale.
  virtual bool has_lengths() const = 0;
  virtual bool has_numbers() const = 0;
};

}  // namespace zermelo
