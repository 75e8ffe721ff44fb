#pragma once

#include <functional>

#include "base/platform/signals.hpp"

// What only a whole process may do: own the exit code.
namespace zermelo::cli {

/// Prints an error, and returns its exit code.
int report(const Error& error);

/// Runs `work` on a deep stack, reports what it throws, and returns the exit code.
int run_guarded(const std::function<int()>& work);

}  // namespace zermelo::cli
