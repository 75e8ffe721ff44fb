#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

/// For a resolved expression that reads a line only to parse its numbers, such as `map(int, input().split())`, one
/// that reads the numbers without making any text.
std::optional<Expr> as_quick_input(const Expr& expr);

}  // namespace zermelo::lang
