#pragma once

#include "engines/search/engine.hpp"

namespace zermelo {

/// The margins of a scoring game that says what endless play is worth. `game` does not split.
std::unique_ptr<Engine> make_endless_engine(Game& game, Budget& budget);

}  // namespace zermelo
