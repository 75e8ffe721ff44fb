#pragma once

#include <map>

#include "language/value.hpp"
#include "support/graph_game.hpp"

namespace zermelo::test {

/// Solves a graph game from the definitions: a position is a sorted list of vertices, and nothing is known of sums.
class NaiveSolver {
 public:
  using State = std::pair<std::vector<int>, int>;

  /// Solves all that can be reached from `root`.
  NaiveSolver(const Graph& graph, State root);

  /// Has a Grundy value if no cycle can be reached, whatever the kind of game.
  const Value& root_value() const { return values_.at(root_); }
  const Graph& graph() const { return graph_; }
  const std::map<State, Value>& values() const { return values_; }

 private:
  struct Step {
    State to;
    const GraphMove* move;
  };

  void explore(const State& state);
  std::int64_t result_of(const State& state) const;
  void solve_by_rounds();
  void solve_from_the_leaves();

  const Graph& graph_;
  State root_;
  std::map<State, std::vector<Step>> steps_;
  std::map<State, Value> values_;
};

}  // namespace zermelo::test
