#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Rewrites a parsed helper to look its arguments up in a dict first, as `@cache` does. A nested helper's dict is a
/// variable of the function around it, which a statement added to `before` empties.
void memoise(Function& helper, std::vector<Stmt>& before);

/// The name of that dict.
std::string cache_name(const Function& helper);

/// Once its effects are known, makes the state that a helper reads a part of its key.
void add_state_to_key(const Program& program, Function& helper);

}  // namespace zermelo::lang
