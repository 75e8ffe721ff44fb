#pragma once

#include <string>

namespace zermelo::test {

/// One random game, written twice.
struct RandomRules {
  std::string game;
  /// Its first params are the game's fields, then the turn. `all_moves()` gives (name, u, w, points, fields) for each
  /// move, so the evaluator, which knows nothing of moves or of generated code, can play the game.
  std::string twin;
};

RandomRules random_rules(unsigned seed);

}  // namespace zermelo::test
