#pragma once

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

/// Whether every declared symmetry is shown to hold at every position that the fields' types allow. It may miss a true
/// one, but never passes a false one.
bool are_symmetries_proved(const Rules& rules);

}  // namespace zermelo::symbolic
