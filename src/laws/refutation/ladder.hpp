#pragma once

#include "laws/refutation/tester.hpp"

namespace zermelo::guess {

/// Up to this size, an exception or a constant is taken for one of a game's first cases.
constexpr std::int64_t kLargestFirstCase = 32;

/// Solves against a law at sizes that double, until it is refuted or `work` reaches no further.
void climb(Tester& tester, std::uint64_t work);

/// Whether the law is false below the sweep, at a size that is no mere first case. The game then changes its ways as it
/// grows, and the sweep may have seen only what lies between two changes.
bool fails_below_sweep(Tester& tester);

}  // namespace zermelo::guess
