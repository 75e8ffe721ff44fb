#pragma once

#include "engines/game/ruleset.hpp"

namespace zermelo {

/// The position after the moves in `text`: labels, or moves as they are printed. They are apart, with spaces or commas,
/// or run together if only one reading is legal.
Position after_moves(Ruleset& rules, const Position& start, std::string_view text, Budget& budget);

}  // namespace zermelo
