#pragma once

#include "engines/best_moves.hpp"

namespace zermelo {

/// In a partizan position with cycles that the mover wins: a move that is sure to bring the end nearer. It needs no
/// distance, and so no search of the whole sum.
RatedMove move_towards_the_win(Solver& solver, const Position& position);

}  // namespace zermelo
