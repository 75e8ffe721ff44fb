#pragma once

#include <functional>

#include "engines/game/algebras.hpp"
#include "engines/game/key_map.hpp"

namespace zermelo {

/// Solves, for outcome and distance, everything that can be reached from `roots` and is not in `solved` yet, in a game
/// that may have cycles. It works back from the ended positions in order of distance: a position is won once a move
/// leads to a loss, and lost once all its moves lead to wins. What is never reached that way is drawn.
///
/// Retrograde analysis is written once for each way of finding a position's parents, since that decides its speed and
/// its memory:
///   here                     stored edges of just the unsolved region, on one thread and with no set-up
///   codegen/runtime/retrograde.hpp   un-moves, compiled with the rules; no edges are stored
///   engines/bulk/propagation.hpp     stored edges of one tier, in shards, for all threads and processes
///   engines/bulk/sweeps.hpp          no parents at all: passes over a tier whose edges do not fit in memory
void solve_retrograde(Game& game, KeyRun roots, KeyMap& solved, Budget& budget);

}  // namespace zermelo
