#pragma once

#include "cli/arguments.hpp"

namespace zermelo::cli {

/// Runs a command. With --explain, says on standard error how it went about it, even if it meets a limit. Without, a
/// limit of memory or time points to that flag.
int explaining(const Arguments& arguments, Budget& budget, const std::function<int()>& command);

}  // namespace zermelo::cli
