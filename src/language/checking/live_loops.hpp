#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

/// Rewrites each loop of a typed function that changes what it runs over, so that it sees the changes as in Python.
/// Says whether there was one; the function must then be typed again.
bool rewrite_live_loops(Function& function);

}  // namespace zermelo::lang
