#pragma once

#include <string>
#include <vector>

#include "analysis/reductions/findings.hpp"

namespace zermelo::test {

/// A family of small random games in which one analysis has something to find, and near misses in which it must not.
struct RuleShape {
  const char* name;
  analysis::Topic topic;
  /// In these patterns, `{a;b;c}` is one of those, `{1..5}` a number, and `{?a;b;c}` is a in a hit and one of the
  /// others in a near miss. A near miss spoils just one such choice.
  const char* rules;
  const char* position;
};

const std::vector<RuleShape>& rule_shapes();

struct RandomGame {
  std::string rules;
  std::vector<std::string> positions;
  bool is_near_miss = false;
};

/// The choice that was to be spoilt may lie in a branch that is not taken; then the game is no near miss.
RandomGame random_game(const RuleShape& shape, bool wants_near_miss, unsigned seed);

/// A game on two or three numbers, with no particular shape, which may have cycles and faults.
RandomGame random_game_of_numbers(unsigned seed);

}  // namespace zermelo::test
