#pragma once

#include <vector>

#include "game/notation.hpp"
#include "lang/program.hpp"

// Values on their way to and from generated code: see runtime/abi.hpp.
namespace zermelo::compile {

using Wire = std::vector<std::int64_t>;

void flatten(const Datum& value, Wire& wire);

/// Reads a value of `type` and moves `wire` past it. Positions and moves come as their representation.
Datum receive(const lang::Program& program, const lang::Type& type, const std::int64_t*& wire);

/// Positions and moves as values of the language: see lang::representation_of.
Datum position_value(const Packing& packing, const Position& position);
Position position_from(const Packing& packing, const Datum& value);
Datum move_value(const lang::Program& program, const Packing& packing, const Move& move);

}  // namespace zermelo::compile
