#pragma once

#include <string>

#include "engines/game/ruleset.hpp"
#include "ir/keys/packing.hpp"
#include "language/program.hpp"

namespace zermelo {

/// A position as lines of text. A field follows its `look`, or else its type: a grid is a board, a bag is cards or
/// heaps and a ring is a loop. A sum is drawn part by part.
std::string drawing_of(const lang::Program& program, const Packing& packing, const Position& position);

/// Whether any field is a grid or has a look.
bool has_board(const lang::Program& program, const Packing& packing);

}  // namespace zermelo
