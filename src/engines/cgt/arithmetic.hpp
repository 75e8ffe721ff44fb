#pragma once

#include <functional>
#include <unordered_map>

#include "engines/cgt/form_store.hpp"
#include "engines/cgt/pair_cache.hpp"

namespace zermelo::cgt {

/// Who wins: Left, Right, the next player or the previous one. With a hat only Left wins so, and with a check only
/// Right; otherwise it is a draw.
enum class OutcomeClass : std::uint8_t {
  Left,
  Right,
  Next,
  Previous,
  Draw,
  NextHat,
  NextCheck,
  PreviousHat,
  PreviousCheck
};

inline const char* name_of(OutcomeClass outcome) {
  constexpr std::array kNames{"L", "R", "N", "P", "D", "NHat", "NCheck", "PHat", "PCheck"};
  return kNames[static_cast<std::size_t>(outcome)];
}

/// Order and addition of canonical forms. One object serves one thread, and remembers its results.
class Arithmetic {
 public:
  static constexpr std::uint64_t kStepsForACall = 1024;

  explicit Arithmetic(FormStore& store);

  FormStore& store() const { return store_; }
  Form number(Dyadic x) { return store_.intern({x}); }
  Form nimber(std::int64_t size) { return store_.intern({0, 0, size}); }
  /// The canonical form of the game that has these options, which it uses up.
  Form game(Options& options);
  Form game(Form left, Form right);
  /// The same game, from another store.
  Form copy(FormStore& from, Form form);

  bool at_most(Form g, Form h);
  /// Whether `side` likes `g` at least as well as `h`.
  bool is_as_good(Side side, Form g, Form h) { return side == kLeft ? at_most(h, g) : at_most(g, h); }
  bool wins_moving_second(Side side, Form g) { return is_as_good(side, g, kZero); }
  OutcomeClass outcome(Form g);

  Form negative(Form g);
  Form sum(Form g, Form h);
  Form difference(Form g, Form h) { return sum(g, negative(h)); }
  Form multiple(Form g, std::int64_t times);

  /// Each option of `g` replaced by `change(side, option)`.
  template <class Change>
  Options changed_options(Form g, Change change) {
    step();
    Options options;
    for (const Side side : kSides) {
      for (const Form option : store_.options(g, side)) options[side].push_back(change(side, option));
    }
    return options;
  }

  /// Counts a step of work, and refuses to recurse once the stack is low.
  void step();
  /// Called once in kStepsForACall steps. It may throw.
  std::function<void()> on_work;

 private:
  /// A game that is being simplified, and is no number.
  struct Draft {
    Options options;
    std::array<Dyadic, 2> stops;
    std::size_t comparisons = 0;
    std::unordered_map<std::uint64_t, bool> known;
  };

  std::optional<Form> as_number(const Options& options);
  void drop_dominated(Side side, std::vector<Form>& options);
  void bypass_reversible(Side side, std::vector<Form>& options);
  bool draft_is_as_good(Side side, Form h);
  bool compare_options(Form g, Form h);
  Form add_options(Form g, Form h);

  FormStore& store_;
  PairCache order_;
  PairCache sums_;
  PairCache negatives_;
  Draft draft_;
  std::vector<Form> pending_;
  std::uint64_t steps_ = 0;
};

/// Adds by doubling, with the `sum` and `negative` of `games`.
template <class Games>
Form repeated_sum(Games& games, Form g, std::int64_t times) {
  Form total = kZero;
  for (Form power = times < 0 ? games.negative(g) : g; times != 0; times /= 2) {
    if (times % 2 != 0) total = games.sum(total, power);
    if (times / 2 != 0) power = games.sum(power, power);
  }
  return total;
}

/// Remembers a recursive function of a form for as long as one call takes.
template <class Rule>
class Recursion {
 public:
  Recursion(Budget& budget, Rule rule) : known_(budget), rule_(std::move(rule)) {}

  Form operator()(Form g) {
    if (const std::optional<Form> result = known_.find(g, 0)) return *result;
    const Form result = rule_(g, *this);
    known_.remember(g, 0, result);
    return result;
  }

 private:
  PairCache known_;
  Rule rule_;
};

}  // namespace zermelo::cgt
