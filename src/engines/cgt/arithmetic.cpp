#include "engines/cgt/arithmetic.hpp"

#include "base/platform/machine.hpp"

namespace zermelo::cgt {
namespace {

bool parts_at_most(const NumberUpStar& g, const NumberUpStar& h) {
  if (g.number != h.number) return g.number < h.number;
  const std::int64_t ups = h.ups - g.ups;
  const std::int64_t nimber = g.nimber ^ h.nimber;
  return ups >= 2 || (ups == 1 && nimber != 1) || (ups == 0 && nimber == 0);
}

/// Stops respect order, and a game lies within an infinitesimal of the interval between its own.
std::optional<bool> at_most_by_stops(const std::array<Dyadic, 2>& g, const std::array<Dyadic, 2>& h) {
  if (g[kLeft] > h[kLeft] || g[kRight] > h[kRight]) return false;
  return g[kLeft] < h[kRight] ? std::optional(true) : std::nullopt;
}

}  // namespace

Arithmetic::Arithmetic(FormStore& store)
    : store_(store), order_(store.budget()), sums_(store.budget()), negatives_(store.budget()) {}

void Arithmetic::step() {
  if (stack_is_low()) throw FormStore::too_deep();
  if (++steps_ % kStepsForACall != 0) return;
  store_.budget().poll();
  if (on_work) on_work();
}

bool Arithmetic::at_most(Form g, Form h) {
  if (g == h) return true;
  const FormStore::Node& a = store_[g];
  const FormStore::Node& b = store_[h];
  if (const std::optional<bool> clear = at_most_by_stops(a.stops, b.stops)) return *clear;
  if (a.is_number_up_star() && b.is_number_up_star()) return parts_at_most(a.parts(), b.parts());
  if (const std::optional<std::uint32_t> known = order_.find(g, h)) return *known != 0;
  const bool holds = compare_options(g, h);
  order_.remember(g, h, holds ? 1 : 0);
  return holds;
}

/// By the Number Avoidance Theorem, a number's options need not be tried.
bool Arithmetic::compare_options(Form g, Form h) {
  step();
  return (store_[g].is_number() ||
          std::ranges::none_of(store_.options(g, kLeft), [&](Form left) { return at_most(h, left); })) &&
         (store_[h].is_number() ||
          std::ranges::none_of(store_.options(h, kRight), [&](Form right) { return at_most(right, g); }));
}

OutcomeClass Arithmetic::outcome(Form g) {
  if (g == kZero) return OutcomeClass::Previous;
  return at_most(kZero, g) ? OutcomeClass::Left : at_most(g, kZero) ? OutcomeClass::Right : OutcomeClass::Next;
}

void Arithmetic::drop_dominated(Side side, std::vector<Form>& options) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const Form option = options[i];
    const std::span best(options.data(), kept);
    if (kept > 16) step();
    if (std::ranges::any_of(best, [&](Form rival) { return is_as_good(side, rival, option); })) continue;
    const auto is_beaten = [&](Form rival) { return is_as_good(side, option, rival); };
    kept = static_cast<std::size_t>(std::remove_if(best.begin(), best.end(), is_beaten) - best.begin());
    options[kept++] = option;
  }
  options.resize(kept);
}

/// The Simplicity Theorem: if some number is neither at most a Left option nor at least a Right one, the game is the
/// simplest of those. Otherwise this leaves the game's stops in the draft.
std::optional<Form> Arithmetic::as_number(const Options& options) {
  std::array<std::optional<Dyadic>, 2> ends;
  for (const Side side : kSides) {
    for (const Form option : options[side]) {
      const Dyadic stop = store_[option].stops[other(side)];
      if (!ends[side] || (side == kLeft ? stop > *ends[side] : stop < *ends[side])) ends[side] = stop;
    }
  }
  const auto& [low, high] = ends;
  if (low && high) draft_.stops = {*low, *high};
  if (low && high && *low > *high) return std::nullopt;
  const auto fits = [&](Form x) {
    return std::ranges::all_of(kSides, [&](Side side) {
      return std::ranges::none_of(options[side], [&](Form option) { return is_as_good(side, option, x); });
    });
  };
  std::optional<Form> simplest;
  const auto consider = [&](Dyadic x) {
    const Form candidate = number(x);
    if ((!simplest || store_[candidate].birthday < store_[*simplest].birthday) && fits(candidate)) simplest = candidate;
  };
  if (!low || !high) {
    consider(low    ? std::max<Dyadic>(Dyadic(low->floor()) + 1, 0)
             : high ? std::min<Dyadic>(Dyadic(-(-*high).floor()) - 1, 0)
                    : 0);
  } else if (*low < *high) {
    consider(Dyadic::simplest_between(*low, *high));
  }
  if (low) consider(*low);
  if (high && high != low) consider(*high);
  return simplest;
}

bool Arithmetic::draft_is_as_good(Side side, Form h) {
  constexpr std::size_t kFewComparisons = 32;  // that are quicker to repeat than to remember
  const FormStore::Node& node = store_[h];
  if (const std::optional<bool> clear =
          side == kLeft ? at_most_by_stops(node.stops, draft_.stops) : at_most_by_stops(draft_.stops, node.stops))
    return *clear;
  const bool remembers = ++draft_.comparisons > kFewComparisons;
  const std::uint64_t key = 2 * std::uint64_t{h} + side;
  if (remembers && draft_.known.contains(key)) return draft_.known[key];
  step();
  const bool holds =
      std::ranges::none_of(draft_.options[other(side)], [&](Form reply) { return is_as_good(side, h, reply); }) &&
      (node.is_number() || std::ranges::none_of(store_.options(h, side),
                                                [&](Form option) { return draft_is_as_good(other(side), option); }));
  if (remembers) draft_.known[key] = holds;
  return holds;
}

/// A number that is reversible is dominated too, so it is left for `drop_dominated`.
void Arithmetic::bypass_reversible(Side side, std::vector<Form>& options) {
  pending_.swap(options);
  options.clear();
  bool has_changed = false;
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    const Form option = pending_[i];
    const std::span replies =
        store_[option].is_number() ? std::span<const Form>() : store_.options(option, other(side));
    const auto reversing = std::ranges::find_if(replies, [&](Form reply) { return draft_is_as_good(side, reply); });
    if (reversing == replies.end()) {
      options.push_back(option);
      continue;
    }
    has_changed = true;
    for (const Form next : store_.options(*reversing, side)) {
      if (std::ranges::find(pending_, next) == pending_.end()) pending_.push_back(next);
    }
  }
  if (has_changed) drop_dominated(side, options);
}

Form Arithmetic::game(Options& options) {
  for (const Side side : kSides) drop_dominated(side, options[side]);
  if (const std::optional<Form> x = as_number(options)) return *x;
  draft_.options = options;
  draft_.comparisons = 0;
  if (!draft_.known.empty()) draft_.known = decltype(draft_.known)();
  for (const Side side : kSides) bypass_reversible(side, options[side]);
  return store_.intern(options);
}

Form Arithmetic::game(Form left, Form right) {
  Options options{{{left}, {right}}};
  return game(options);
}

Form Arithmetic::copy(FormStore& from, Form form) {
  return Recursion(store_.budget(), [&](Form g, auto& copied) -> Form {
    if (from[g].is_number_up_star()) return store_.intern(from[g].parts());
    step();
    Options options;
    for (const Side side : kSides) {
      for (const Form option : from.options(g, side)) options[side].push_back(copied(option));
    }
    return store_.intern(options);
  })(form);
}

Form Arithmetic::negative(Form g) {
  if (const std::optional<Form> known = negatives_.find(g, 0)) return *known;
  const FormStore::Node& node = store_[g];
  if (node.is_number_up_star()) return store_.intern({-node.stops[kLeft], -node.ups, node.nimber});
  Options options = changed_options(g, [&](Side, Form option) { return negative(option); });
  std::swap(options[kLeft], options[kRight]);
  const Form result = store_.intern(options);
  negatives_.remember(g, 0, result);
  return result;
}

Form Arithmetic::sum(Form g, Form h) {
  if (g > h) std::swap(g, h);
  if (g == kZero) return h;
  if (const std::optional<Form> known = sums_.find(g, h)) return *known;
  const Form result = store_[h].is_number() ? add_options(h, g) : add_options(g, h);
  sums_.remember(g, h, result);
  return result;
}

Form Arithmetic::add_options(Form g, Form h) {
  const FormStore::Node& a = store_[g];
  const FormStore::Node& b = store_[h];
  if (a.is_number_up_star() && b.is_number_up_star())
    return store_.intern({a.stops[kLeft] + b.stops[kLeft], a.ups + b.ups, a.nimber ^ b.nimber});
  // Each up adds a level, unless the other game takes it away again.
  if (std::max(std::abs(a.ups), std::abs(b.ups)) > 2 * std::int64_t{FormStore::kMostLevels})
    throw FormStore::too_deep();
  Options options = changed_options(h, [&](Side, Form option) { return sum(g, option); });
  if (a.is_number()) return store_.intern(options);  // the Number Translation Theorem
  for (const Side side : kSides) {
    for (const Form option : store_.options(g, side)) options[side].push_back(sum(option, h));
  }
  return game(options);
}

Form Arithmetic::multiple(Form g, std::int64_t times) { return repeated_sum(*this, g, times); }

}  // namespace zermelo::cgt
