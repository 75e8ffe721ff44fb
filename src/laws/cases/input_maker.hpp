#pragma once

#include <random>

#include "laws/cases/case_source.hpp"
#include "laws/cases/constraints.hpp"

namespace zermelo::guess {

/// Random choices that can be made again with a few of them changed, which gives a case that is much like the first.
class Dice {
 public:
  using Tape = std::vector<std::uint64_t>;

  Dice(std::mt19937_64& random, Tape tape) : random_(random), tape_(std::move(tape)) {}

  std::uint64_t below(std::uint64_t count) {
    if (next_ == tape_.size()) tape_.push_back(random_());
    return tape_[next_++] % count;
  }
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(static_cast<std::uint64_t>(high - low) + 1));
  }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  Tape tape() const { return {tape_.begin(), tape_.begin() + static_cast<std::ptrdiff_t>(next_)}; }

 private:
  std::mt19937_64& random_;
  Tape tape_;
  std::size_t next_ = 0;
};

/// Makes up one input within some constraints, as `main` reads it. It throws Probe::Enough at a dead end.
class InputMaker {
 public:
  InputMaker(const Constraints& constraints, const Scale& scale, Dice& dice);

  std::vector<std::int64_t> numbers(const Reading& reading);
  std::string text(const Reading& reading);

 private:
  using Edge = std::pair<std::int64_t, std::int64_t>;

  /// What a place has given, and the habits that it keeps throughout this input.
  struct State {
    std::int64_t cap = 0;
    std::uint64_t style = 0;
    std::string letters;
    std::optional<std::int64_t> latest;
    std::vector<std::int64_t> series;
    std::set<std::int64_t> taken;  // the same, if they must differ
    std::set<Edge> edges;
    std::vector<Edge> tree;  // the edges that are still to come
    std::optional<std::int64_t> planned;
  };

  const SiteConstraints& enter(const Reading& reading);
  std::size_t width_of(const SiteConstraints& site, const Reading& reading);
  std::int64_t value_of(const Anchor& anchor) const;
  std::pair<std::int64_t, std::int64_t> range_of(std::size_t place) const;
  std::int64_t drawn(std::size_t place);
  std::int64_t number(std::size_t place);
  Edge edge(std::size_t place, const PairConstraints& pairs);
  std::vector<Edge> random_tree(std::int64_t first, std::int64_t last);
  std::string word(std::size_t place);

  const Constraints& constraints_;
  Scale scale_;
  Dice& dice_;
  std::vector<State> states_;
  std::vector<std::uint64_t> calls_;  // by site
  std::vector<std::int64_t> earlier_;
  std::vector<std::string> earlier_words_;
  std::uint64_t salt_;
  std::uint64_t tokens_ = 0;
};

}  // namespace zermelo::guess
