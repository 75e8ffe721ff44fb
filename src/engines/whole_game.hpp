#pragma once

#include "engines/bulk/solution.hpp"
#include "engines/table_lookup.hpp"

namespace zermelo {

struct WholeGame {
  Totals totals;
  std::unique_ptr<TableLookup> lookup;
};

/// Solves every position of a job: in one thread while it is small, or if its positions have very many or very few
/// moves; else in bulk.
WholeGame solve_whole_game(const bulk::Job& job, Budget& budget);

/// The error that shows the cycle.
Error explained(const bulk::ScoringCycle& cycle, const bulk::Job& job, Budget& budget);

}  // namespace zermelo
