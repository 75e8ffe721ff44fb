#pragma once

#include "engines/heaps/period.hpp"
#include "language/syntax/heap_code.hpp"

namespace zermelo::heaps {

/// Whether the values of a take-and-break game go on for ever as this period says; its saltus may be 0. `values` has
/// those up to the end of the first period. False too if deciding that would take more than about a second.
bool holds_for_ever(const lang::HeapCode& code, const Values& values, const ArithmeticPeriod& period, Budget& budget);

}  // namespace zermelo::heaps
