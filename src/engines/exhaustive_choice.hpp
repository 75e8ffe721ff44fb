#pragma once

#include "engines/plan.hpp"
#include "engines/solved_values.hpp"

namespace zermelo {

/// Chooses among the engines that solve everything under a position. The first that applies is taken:
///
///   a kernel            once the general engines have done enough work to pay for compiling one
///   the heap sequence   for a `family`
///   mex, part by part   if the game may have Grundy values, until a cycle turns up
///   minimax             depth first, and by retrograde analysis from the first cycle on
///
/// Each method throws Meter::Spent when the meter runs out, and keeps what it has solved.
class ExhaustiveChoice {
 public:
  ExhaustiveChoice(SolvedValues& values, Plan& plan) : values_(values), plan_(plan) {}

  Value solve(const Position& position, Request request);
  /// Nothing if play can go round a cycle.
  std::optional<Value> grundy(const Position& position);
  bool has_met_cycle() const { return (may_have_grundy() && !plan_.tries_grundy) || values_.has_minimax_met_cycle(); }

 private:
  template <class Kernel, class General>
  std::optional<Value> by_kernel_or_general(Kernel kernel, General general);
  std::optional<Value> by_kernels(const Position& position, Request request);
  std::optional<Value> by_kernel(const Position& position, Query query, bool takes_plain_search,
                                 std::optional<Query> next = {});
  std::optional<Value> unless_distance_is_in_reach(const Position& position, Value value);
  std::optional<Value> by_parts(const Position& position, bool wants_distance);
  std::optional<Value> by_heap_sequence(KeyView part, bool wants_distance);
  bool may_have_grundy() const { return values_.rules().traits().why_no_grundy.empty(); }

  SolvedValues& values_;
  Plan& plan_;
};

}  // namespace zermelo
