#pragma once

#include "laws/cases/sweep_runner.hpp"

namespace zermelo::guess {

/// One way that the rules can go at one place.
struct Way {
  /// A quotient that is 0 until some size, and a `min` or `max` of two numbers, are conditions in disguise.
  enum class Kind : std::uint8_t { Move, Loop, IsTrue, IsFalse, Quotient, FirstIsLess, SecondIsLess };

  Kind kind = Kind::Move;
  lang::Location at;
  /// It rests on a remainder, so that if it is taken at all, it is likely to be taken again and again.
  bool recurs = false;

  /// Such as "the condition in line 3, column 20 is true".
  std::string text() const;
};

/// A copy of a runner's rules that play alike, with a mark on each way: a `pass` that holds the way's number.
class MarkedRules {
 public:
  /// With `only`, that way alone is marked, and by a division by zero: see `is_trap`.
  explicit MarkedRules(SweepRunner& runner, std::optional<std::size_t> only = {});
  MarkedRules(const MarkedRules&) = delete;
  MarkedRules& operator=(const MarkedRules&) = delete;

  /// Whether the division that marks the `only` way stands here.
  static bool is_trap(const lang::Location& at);

  lang::Program program;
  std::vector<Way> ways;
  /// The consts that the rules read.
  std::set<int> consts;
  /// The defaults and start values that change with the point.
  std::vector<const lang::Function*> defaults;
};

}  // namespace zermelo::guess
