#pragma once

#include "analysis/numbers/linear.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// On this turn, the field is overwritten before anything reads it, so positions that differ only in it are one.
struct DeadField {
  std::size_t field;
  std::int64_t turn;
  bool needs_a_move;  // `final` reads it, so it does matter once the game is over
};

/// By liveness analysis, for each turn apart.
std::vector<DeadField> find_dead_fields(const ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
