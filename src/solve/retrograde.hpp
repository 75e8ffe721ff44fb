#pragma once

#include <functional>

#include "game/algebras.hpp"
#include "game/key_map.hpp"

namespace zermelo {

/// Solves, for outcome and distance, everything that can be reached from `roots` and is not in `solved` yet, in a game
/// that may have cycles. It works back from the ended positions in order of distance: a position is won once a move
/// leads to a loss, and lost once all its moves lead to wins. What is never reached that way is drawn.
void solve_retrograde(Game& game, KeyRun roots, KeyMap& solved, Budget& budget);

}  // namespace zermelo
