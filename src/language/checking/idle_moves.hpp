#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

/// A move that changes nothing must say `pass`. Throws if a checked move plainly may not, and if only running it can
/// tell, adds a test to it.
void check_not_idle(Function& move);

}  // namespace zermelo::lang
