// By the Swivel Chair Theorem, g >= h if and only if Left, moving second, can survive in g - h. She does not if she is
// left with no move, or if play settles in h for ever, since in -h that is a win for Right. So it is a Büchi game, in
// which Left needs endlessly many moves in g. A search decides most of its positions outright, and a fixed point the
// rest.
#include "engines/cgt/loopy/order.hpp"

namespace zermelo::cgt {
namespace {

PairCache exact_cache(Budget& budget) { return PairCache(budget, PairCache::Forgets::Never); }

}  // namespace

LoopyOrder::LoopyOrder(Arithmetic& arithmetic, const Nodes& nodes)
    : arithmetic_(arithmetic), nodes_(nodes), states_(arithmetic.store().budget()), links_(states_.budget()) {
  while (results_.size() < 4) results_.push_back(exact_cache(states_.budget()));
}

void LoopyOrder::forget_draft() {
  for (const std::size_t kind : {2U, 3U}) results_[kind] = exact_cache(states_.budget());
}

bool LoopyOrder::at_least(Node g, Node h) {
  const State root{g, h, kRight};
  if (const std::optional<std::uint32_t> known = look_up(root)) return *known == kSurvived;
  states_.clear();
  links_.clear();
  try {
    explore(root);
    if (!links_.empty()) settle();
  } catch (...) {
    for (PairCache& results : results_) results = exact_cache(states_.budget());  // some are pending
    throw;
  }
  return states_[0].result == kSurvived;
}

std::optional<std::uint32_t> LoopyOrder::look_up(const State& state) {
  const auto& [g, h, mover, result] = state;
  if (is_short(g) && is_short(h))
    return (mover == kRight ? arithmetic_.at_most(h, g) : !arithmetic_.at_most(g, h)) ? kSurvived : kLost;
  if (g == h && mover == kRight) return kSurvived;
  return results_for(state).find(g, h);
}

void LoopyOrder::decide(std::uint32_t place, Result result) {
  State& state = states_[place];
  state.result = result;
  results_for(state).remember(state.g, state.h, result);
}

void LoopyOrder::explore(const State& root) {
  struct Frame {
    std::uint32_t place;
    std::uint32_t tried;
    bool has_pending;
  };
  Buffer<Frame> path(states_.budget());
  const auto enter = [&](const State& state) {
    arithmetic_.step();
    if (states_.size() == INT32_MAX) throw limit_reached("a comparison passes the size limit of 2^31 positions");
    path.push_back({static_cast<std::uint32_t>(states_.size()), 0, false});
    states_.push_back(state);
    results_for(state).remember(state.g, state.h, kPending + path.back().place);
  };
  for (enter(root); !path.empty();) {
    Frame& frame = path.back();
    const State state = states_[frame.place];
    const std::span in_g = nodes_.options(state.g, state.mover);
    const std::span in_h = nodes_.options(state.h, other(state.mover));
    const Result wanted = state.mover == kLeft ? kSurvived : kLost;
    if (frame.tried == in_g.size() + in_h.size()) {
      if (!frame.has_pending) decide(frame.place, wanted == kLost ? kSurvived : kLost);
      path.pop_back();
      continue;
    }
    const bool is_in_g = frame.tried >= in_h.size();
    const State next{is_in_g ? in_g[frame.tried - in_h.size()] : state.g, is_in_g ? state.h : in_h[frame.tried],
                     other(state.mover)};
    const std::optional<std::uint32_t> result = look_up(next);
    if (!result) {
      enter(next);
    } else if (*result == wanted) {
      decide(frame.place, wanted);
      path.pop_back();
    } else {
      ++frame.tried;
      frame.has_pending = frame.has_pending || *result >= kPending;
      if (*result >= kPending) links_.push_back({frame.place, *result - kPending, is_in_g});
    }
  }
}

/// Adds the pending states from which `side` can force a link that `counts`, or a way into those that are `reached`.
template <class Counts>
void LoopyOrder::attract(Side side, std::vector<bool>& reached, Counts counts) {
  Buffer<std::uint32_t> needed(states_.budget(), states_.size());
  for (const Link& link : links_) needed[link.from] = states_[link.from].mover == side ? 1 : needed[link.from] + 1;
  Buffer<std::uint32_t> fresh(states_.budget());
  const auto follow = [&](const Link& link) {
    if (states_[link.from].result != kPending || reached[link.from] || --needed[link.from] > 0) return;
    reached[link.from] = true;
    fresh.push_back(link.from);
  };
  for (const Link& link : links_) {
    if (counts(link)) follow(link);
  }
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    arithmetic_.step();
    const Link* link = std::ranges::lower_bound(links_, fresh[i], {}, &Link::to);
    for (; link != links_.end() && link->to == fresh[i]; ++link) {
      if (!counts(*link)) follow(*link);
    }
  }
}

/// Left loses wherever Right can force a loss, and wherever she cannot force one more move in g. When no more such
/// states are found, she survives in all the others.
void LoopyOrder::settle() {
  std::ranges::sort(links_, {}, &Link::to);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    std::vector<bool> is_lost(states_.size());
    attract(kRight, is_lost, [&](const Link& link) { return states_[link.to].result == kLost; });
    for (std::uint32_t place = 0; place < states_.size(); ++place) {
      if (is_lost[place]) decide(place, kLost);
    }
    std::vector<bool> can_go_on(states_.size());
    attract(kLeft, can_go_on, [&](const Link& link) {
      return states_[link.to].result == kSurvived || (link.is_in_g && states_[link.to].result == kPending);
    });
    for (std::uint32_t place = 0; place < states_.size(); ++place) {
      if (states_[place].result != kPending || can_go_on[place]) continue;
      decide(place, kLost);
      has_changed = true;
    }
  }
  for (std::uint32_t place = 0; place < states_.size(); ++place) {
    if (states_[place].result == kPending) decide(place, kSurvived);
  }
}

}  // namespace zermelo::cgt
