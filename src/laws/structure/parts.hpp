#pragma once

#include "laws/structure/reduction.hpp"

namespace zermelo::guess {

/// Whether the analyses show that a position is a list whose items, or whose tokens, are games by themselves.
bool has_parts(compile::Model& model);

/// The Grundy values of the parts of one swept name XOR to that of the whole: by the analyses, or else by experiment.
std::optional<Reduction> parts_of(SweepRunner& runner, const ValueTable& table);

/// The rules as a search for laws takes them. Both outlive it.
laws::Origin origin_of(const SweepRunner& runner, const ir::Program& rules);

/// If the sweep is over the heaps of one game with a proved period, that period as a formula, and the theorem.
std::optional<std::pair<std::string, std::string>> proved_period(SweepRunner& runner, const ValueTable& table);

}  // namespace zermelo::guess
