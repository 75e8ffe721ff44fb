#pragma once

#include "engines/game/notation.hpp"
#include "language/program.hpp"

namespace zermelo::compile {

/// Positions and moves as values of the language: see lang::representation_of.
Datum position_value(const Packing& packing, const Position& position);
Position position_from(const Packing& packing, const Datum& value);
Datum move_value(const lang::Program& program, const Packing& packing, const Move& move);

}  // namespace zermelo::compile
