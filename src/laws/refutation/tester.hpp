#pragma once

#include <map>

#include "laws/cases/domain.hpp"
#include "laws/cases/trials.hpp"
#include "laws/law.hpp"

namespace zermelo::guess {

/// Whole points, and their true values.
using Solved = std::map<Point, std::int64_t>;

struct Refutation {
  Point point;
  /// The law is false there or one move on, but which is not known.
  bool is_contradiction = false;
};

/// Tests one law at whole points of its domain. A test passes only if it ran to its end, and the law held.
struct Tester {
  Trials& trials;
  Law& law;
  Domain& domain;
  const Solved& sweep;
  Solved& beyond;  // gains the points that are solved

  std::optional<Refutation> refutation = {};
  std::uint64_t reach = 0;  // the size of the largest point that has passed

  bool passes_by_solving(const Point& point, std::uint64_t work);
  bool passes_one_move(const Point& point);
};

}  // namespace zermelo::guess
