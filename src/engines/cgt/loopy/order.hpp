#pragma once

#include "engines/cgt/arithmetic.hpp"
#include "engines/cgt/loopy/nodes.hpp"

namespace zermelo::cgt {

/// Compares games in which endless play is a win for Left.
class LoopyOrder {
 public:
  LoopyOrder(Arithmetic& arithmetic, const Nodes& nodes);

  bool at_least(Node g, Node h);
  bool is_as_good(Side side, Node g, Node h) { return side == kLeft ? at_least(g, h) : at_least(h, g); }
  bool are_equal(Node g, Node h) { return at_least(g, h) && at_least(h, g); }
  /// The draft is about to be replaced.
  void forget_draft();

 private:
  /// Whether Left survives; from kPending on, that plus a place in `states_`.
  enum Result : std::uint32_t { kLost, kSurvived, kPending };

  /// A position of g - h.
  struct State {
    Node g;
    Node h;
    Side mover;
    Result result = kPending;
  };

  struct Link {
    std::uint32_t from;
    std::uint32_t to;
    bool is_in_g;
  };

  PairCache& results_for(const State& state) {
    return results_[2 * (is_open(state.g) || is_open(state.h)) + state.mover];
  }
  std::optional<std::uint32_t> look_up(const State& state);
  void decide(std::uint32_t place, Result result);
  void explore(const State& root);
  void settle();
  template <class Counts>
  void attract(Side side, std::vector<bool>& reached, Counts counts);

  Arithmetic& arithmetic_;
  const Nodes& nodes_;
  std::vector<PairCache> results_;
  Buffer<State> states_;
  Buffer<Link> links_;  // between states that were pending
};

}  // namespace zermelo::cgt
