#pragma once

#include <bitset>

#include "analysis/boards/circuit.hpp"

// Conditions that only more stones can make true. In these, variable 2 * i of the circuit says that cell i has a stone.
namespace zermelo::symbolic {

constexpr std::size_t kMostCells = 256;
using CellSet = std::bitset<kMostCells>;

inline bool includes(const CellSet& all, const CellSet& some) { return (some & ~all).none(); }
std::vector<std::size_t> cells_in(const CellSet& set);
/// The smallest first, and with none that includes another.
std::vector<CellSet> minimal_among(std::vector<CellSet> sets);

/// Sets such that the condition holds just when one of them is filled. Throws Unsupported if there are none such, or
/// too many.
std::vector<CellSet> sets_that_satisfy(Circuit& circuit, Number condition);

/// Whether, however the cells are shared out, exactly one player fills one of their sets.
bool are_dual(const std::vector<CellSet>& first, const std::vector<CellSet>& second, Budget& budget);

}  // namespace zermelo::symbolic
