#pragma once

#include "engines/cgt/loopy/graph.hpp"

namespace zermelo::cgt {

/// A position of a game in which endless play is a win for Left: a short Form, a loopy one that is stored, or an open
/// one of the draft. A stopper has no endless play by turns, so it is the same game whoever would win that.
using Node = Form;

class Nodes {
 public:
  struct Stored {
    Options options;
    bool is_stopper;      // then it is in canonical form
    bool has_long_cycle;  // within reach; one that is not just a pass
    /// Of its tree cut off at each depth, so equal for equal stoppers.
    std::array<std::uint64_t, 4> hashes;
  };

  explicit Nodes(FormStore& store) : store_(store), charge_(store.budget()) {}

  const Stored& operator[](Node g) const { return stored_[place_of(g)]; }
  bool is_stopper(Node g) const { return is_short(g) || (*this)[g].is_stopper; }
  std::span<const Node> options(Node g, Side side) const {
    if (is_short(g)) return store_.options(g, side);
    return (is_open(g) ? draft[place_of(g)] : (*this)[g].options)[side];
  }

  /// The number of the one that will be added after `count` others.
  Node next(std::size_t count) const { return kFirstLoopy + static_cast<Node>(stored_.size() + count); }
  void add(std::vector<Stored> made) {
    charge_for_graph(charge_, stored_.size() + made.size());
    std::ranges::move(made, std::back_inserter(stored_));
  }

  /// What is being simplified.
  Graph draft;

 private:
  FormStore& store_;
  std::deque<Stored> stored_;
  Block charge_;
};

}  // namespace zermelo::cgt
