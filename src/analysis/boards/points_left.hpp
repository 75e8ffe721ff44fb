#pragma once

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

/// Fields whose numbers, added up, bound the margin either way: each move takes from that sum at least the points that
/// it scores, and `final` is within what is left. Empty if none are proved to.
std::vector<std::size_t> fields_that_bound_margin(const Rules& rules);

}  // namespace zermelo::symbolic
