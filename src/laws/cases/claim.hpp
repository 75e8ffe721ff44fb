#pragma once

#include "engines/best_moves.hpp"
#include "laws/cases/sweep_runner.hpp"

namespace zermelo {

struct Counterexample {
  Point point;
  Position position;
  Value value;
  /// The values of the two sides, if the claim is an equality.
  std::vector<std::string> sides;
};

struct Verdict {
  std::uint64_t checked = 0;  // the counterexample too
  std::optional<Counterexample> counterexample;
  std::optional<Error> stopped;  // the limit that ended the sweep early
};

/// Stops at the first point where the claim is false, and leaves that point the runner's current one.
Verdict check_claim(SweepRunner& runner, const std::string& claim);

}  // namespace zermelo
