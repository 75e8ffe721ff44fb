#pragma once

#include "analysis/boards/placement.hpp"

namespace zermelo::symbolic {

/// All of a Placement but its endings and symmetries. It is guessed from a few positions, and then proved of all.
std::optional<Placement> find_placement_moves(const Rules& rules);

}  // namespace zermelo::symbolic
