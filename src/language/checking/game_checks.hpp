#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Works out what kind of game the rules state, and refuses the combinations that have no safe reading.
void check_game(Program& program);

/// Why the game has no sums when a stuck player gets `stuck`; empty if it has them.
std::string why_no_sums(const Program& program, Outcome stuck);

/// Why the game has no Grundy values whatever its cycles; empty if it may have them.
std::string why_no_grundy(const Program& program, Outcome stuck);

/// Refuses a `split` in a game that has no sums.
void check_splits(const Program& program, Outcome stuck);

}  // namespace zermelo::lang
