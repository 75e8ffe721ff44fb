#pragma once

#include "engines/model/compiled_game.hpp"
#include "support/graph_game.hpp"

namespace zermelo::test {

/// All that can be reached from one position, as a table for the naive solver. That position is vertex 0.
/// Throws the first fault that it meets.
Graph graph_of(compile::CompiledGame& game, const Position& root, Budget& budget);

}  // namespace zermelo::test
