#pragma once

#include "engines/cgt/calculator.hpp"
#include "engines/search/position_graph.hpp"

namespace zermelo {

/// Finds the values of a partizan game's parts where play can go round a cycle. It stores every position, and gives the
/// theory one strong component at a time. After an exception it keeps what it has solved.
class LoopyEngine {
 public:
  LoopyEngine(Game& game, cgt::Calculator& calculator);

  cgt::Form solve(KeyView part);
  /// The same for two parts just if each can be reached from the other, whoever makes the moves.
  std::uint32_t component_of(KeyView part);

 private:
  using Node = PositionGraph::Node;
  static constexpr cgt::Form kUnknown = UINT32_MAX;

  /// The same position with Left to move, which stands for both.
  Node position_of(Node node) const { return turn_of(graph_.key(node)) == 0 ? node : twins_[node]; }
  std::span<const PositionGraph::Arc> moves(Node position, cgt::Side side) const {
    return graph_.moves(side == cgt::kLeft ? position : twins_[position]);
  }
  void solve_component(const cgt::Places& members);
  cgt::Form option_for(const PositionGraph::Arc& arc);

  cgt::Values& values_;
  Budget& budget_;
  PositionGraph graph_;
  Buffer<Node> twins_;  // with the other player to move
  Buffer<cgt::Form> forms_;
  Buffer<Node> components_;  // one of its members
};

}  // namespace zermelo
