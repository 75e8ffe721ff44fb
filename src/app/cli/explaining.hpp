#pragma once

#include "app/cli/arguments.hpp"

namespace zermelo::cli {

/// Points an error about a limit to the flags that may help.
void add_hints(const Arguments& arguments, Error& error);

/// Runs a command, and adds those hints. With --explain, says on standard error how it went about it, even if it meets
/// a limit.
int explaining(const Arguments& arguments, Budget& budget, const std::function<int()>& command);

}  // namespace zermelo::cli
