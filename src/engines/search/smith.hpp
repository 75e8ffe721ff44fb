#pragma once

#include "engines/cgt/smith_value.hpp"
#include "engines/search/position_graph.hpp"

namespace zermelo {

/// Smith's rule: a position has the value m if that is the mex of its options' known values, and every option with no
/// known value has a move to m. Those that never get one are infinite.
class SmithEngine {
 public:
  SmithEngine(Game& game, Budget& budget) : graph_(game, budget), budget_(budget), labels_(budget) {}

  cgt::SmithValue solve(KeyView key);
  /// When a finite value was found. A winner who keeps moving to earlier ones ends the game.
  std::uint64_t rank(KeyView key) { return labels_[solved(key)].rank; }

 private:
  using Node = PositionGraph::Node;

  struct Label {
    std::uint32_t value;
    std::uint32_t rank;  // 0 if there is no value
  };

  Node solved(KeyView key);
  void label_from(Node first);
  bool try_to_label(Node node);
  /// The nim-sum of the parts that have values, and one that has none if there is such.
  struct Partial {
    std::uint32_t value = 0;
    std::size_t unknown_count = 0;
    Node unknown = 0;
  };
  Partial partial_sum(const PositionGraph::Arc& arc) const;

  PositionGraph graph_;
  Budget& budget_;
  Buffer<Label> labels_;
  Node solved_ = 0;
  std::uint32_t ranks_ = 0;
  std::vector<bool> reached_;
};

}  // namespace zermelo
