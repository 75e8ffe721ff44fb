#pragma once

#include <string>

#include "game/packing.hpp"
#include "game/ruleset.hpp"

namespace zermelo::cli {

/// A position as lines of text, drawn from its fields' types: a grid as a board, a bag as cards or heaps, a ring as a
/// loop, and a sum part by part.
std::string drawing_of(const Packing& packing, const Position& position);

}  // namespace zermelo::cli
