#pragma once

#include "engines/model/model.hpp"

namespace zermelo::guess {

constexpr double kUsualPoints = 4000;

struct SweepWishes {
  /// About how many points.
  double points = kUsualPoints;
  /// Holds the params and fields of a query. Their signs, their order and their letters are kept.
  vm::Evaluator* example = nullptr;
  /// With no example: numbers start at 1 rather than 0, and params ascend.
  bool is_narrow = false;
};

/// A sweep of small cases, from the types. Some of its points may be invalid.
std::string automatic_sweep(compile::Model& model, const SweepWishes& wishes);

}  // namespace zermelo::guess
