#pragma once

#include "engines/game/value_table.hpp"
#include "laws/cases/sweep_runner.hpp"
#include "laws/synthesis/search.hpp"

namespace zermelo::guess {

/// Formulas that give a table of the runner's points. Only its first `original_rows` can confirm one.
laws::Findings fit_whole(SweepRunner& runner, const ir::Program& rules, const ValueTable& table,
                         std::size_t original_rows, int effort);

/// Whether a position is a list whose items, or whose tokens, are games by themselves.
bool has_parts(compile::Model& model);

/// If so, formulas for the Grundy value of one part, made into formulas for the table.
laws::Findings fit_parts(SweepRunner& runner, const ValueTable& table, int effort);

/// If the sweep is over the heaps of one game with a proved period, that period as a formula, and the theorem.
std::optional<std::pair<std::string, std::string>> proved_period(SweepRunner& runner, const ValueTable& table);

}  // namespace zermelo::guess
