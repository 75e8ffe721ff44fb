#pragma once

#include "analysis/boards/placement.hpp"

namespace zermelo::symbolic {

inline void demand(bool holds) {
  if (!holds) throw Unsupported{};
}

/// Every position of a placement game at once, with `turn` to move. Each cell has two variables: whether it has a stone
/// of `player`, and if not, whether it has one of the other's.
class AnyBoard {
 public:
  AnyBoard(const Rules& rules, const Placement& game, std::size_t turn, std::size_t player);

  Bdds::Id holds(Number cell, Number value) { return circuit.function_of(algebra.equal(cell, value)); }
  Bdds::Id filled(std::size_t cell) { return cell == Placement::kNoSupport ? Bdds::kTrue : bdds.negation(empty[cell]); }
  /// What play keeps true: no stone lacks its support, or is on a cell that cannot be played.
  Bdds::Id invariant(const Placement& game);
  Number result_of(const ir::Function& function);

  Circuit circuit;
  Bdds& bdds;
  Algebra algebra;
  std::vector<Number> cells;
  std::vector<Number> counters;
  std::vector<Bdds::Id> empty;
  std::optional<Executor> executor;
};

/// The fields, given the numbers in those of the board and in the others.
std::vector<Value> fields_with(const Rules& rules, const Placement& game, std::span<const Number> cells,
                               std::span<const Number> counters);

}  // namespace zermelo::symbolic
