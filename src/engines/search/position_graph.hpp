#pragma once

#include "engines/game/game.hpp"
#include "engines/game/key_map.hpp"

namespace zermelo {

/// Positions and their moves, stored whole, for the kinds of value that cycles leave no simple order for.
class PositionGraph {
 public:
  using Node = std::uint32_t;

  struct Arc {
    std::size_t first_part;
    std::int64_t points;
    std::uint32_t part_count;
    bool again;
  };

  struct Link {
    Node parent;
    std::uint32_t move;  // among the parent's
  };

  /// For each node from `first` on, those that have a move to it, once for each such move.
  struct Parents {
    Node first;
    Buffer<std::size_t> starts;
    Buffer<Link> links;

    std::span<const Link> of(Node node) const {
      return {links.data() + starts[node - first], links.data() + starts[node - first + 1]};
    }
  };

  PositionGraph(Game& game, Budget& budget);

  /// Adds all that can be reached from `root`. After an exception, the next call goes on from there.
  Node explore(KeyView root);
  Node size() const { return static_cast<Node>(results_.size()); }
  KeyView key(Node node) const { return KeyView(&keys_[key_starts_[node]]); }
  std::int64_t result(Node node) const { return results_[node]; }
  std::span<const Arc> moves(Node node) const {
    return {arcs_.data() + first_arcs_[node], arcs_.data() + first_arcs_[node + 1]};
  }
  std::span<const Node> parts(const Arc& arc) const { return {parts_.data() + arc.first_part, arc.part_count}; }
  Node child(const Arc& arc) const { return parts_[arc.first_part]; }

  Parents parents_from(Node first) const;
  /// The nodes that `parents` covers, each before its parents as far as cycles allow. A search from each in turn finds
  /// the strong components, last ones first: that is Kosaraju's algorithm.
  Buffer<Node> children_first(const Parents& parents) const;

 private:
  Node number_of(KeyView key);

  Game& game_;
  Budget& budget_;
  KeyMap numbers_;
  Buffer<Word> keys_;
  Buffer<std::size_t> key_starts_;
  Buffer<std::int64_t> results_;
  Buffer<std::size_t> first_arcs_;
  Buffer<Arc> arcs_;
  Buffer<Node> parts_;
  Expansion moves_;
};

}  // namespace zermelo
