#pragma once

#include <string>

namespace zermelo::test {

/// One random game, written twice.
struct RandomRules {
  std::string game;
  /// Its first params are the game's fields, the turn and `most`. `all_moves()` gives (name, u, w, points, again,
  /// parts) for the first `most` moves, and `image()` what the symmetry makes of the fields. So the evaluator, which
  /// knows nothing of moves or of generated code, can play the game.
  std::string twin;
};

RandomRules random_rules(unsigned seed);

}  // namespace zermelo::test
