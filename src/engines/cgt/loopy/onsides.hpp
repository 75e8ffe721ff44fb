#pragma once

#include <map>

#include "engines/cgt/loopy/order.hpp"

namespace zermelo::cgt {

/// Simplifies games in which endless play is a win for Left. One that equals a stopper becomes that stopper's canonical
/// form, which is held once.
class Onsides {
 public:
  explicit Onsides(Arithmetic& arithmetic);

  const Nodes& nodes() const { return nodes_; }
  LoopyOrder& order() { return order_; }

  /// Of each position. The options that are not open are nodes.
  std::vector<Node> of(const Graph& graph);
  /// Of a stopper.
  Node negative(Node g);
  /// The upsum.
  Node sum(Node g, Node h);

  /// A game that is given by rule, on keys of any meaning.
  struct Rule {
    std::function<std::optional<Node>(std::uint64_t)> known;
    std::function<std::vector<std::uint64_t>(std::uint64_t, Side)> options;
    std::function<void(std::uint64_t, Node)> keep = [](std::uint64_t, Node) {};
  };
  Node of(std::uint64_t root, const Rule& rule);

 private:
  struct Bypassed {
    std::vector<Node> options;
    bool has_looped = false;
  };

  std::vector<Node> of_component(Graph graph);
  std::vector<Node> undominated(Side side, std::vector<Node> options);
  Bypassed bypassed(Node g, Side side, const Graph& equations);
  std::vector<bool> differs_from_draft(const Graph& graph);
  Graph sound_part_of(const Graph& simplified);
  std::vector<Node> of_doubtful(const Graph& reduced, const Graph& cautious, bool has_looped);
  std::vector<Node> interned(const Graph& reduced, const Places& in_draft);
  Node interned(Options options);
  std::vector<Node> interned_cycle(Graph graph, const Places& in_draft);
  std::vector<Nodes::Stored> described(Graph graph, bool may_be_stopper) const;
  void add(std::vector<Nodes::Stored> made);

  Arithmetic& arithmetic_;
  Budget& budget_;
  Nodes nodes_;
  LoopyOrder order_;
  std::map<Options, Node> by_options_;          // of each stored node, and of others that were simplified to one
  std::multimap<std::uint64_t, Node> by_hash_;  // the stoppers that lie on cycles
  Block charge_;                                // for `by_options_`
  PairCache negatives_;
  PairCache sums_;
};

}  // namespace zermelo::cgt
