#pragma once

#include <vector>

#include "language/program.hpp"

// Values on their way to and from the rules: see base/runtime/abi.hpp.
namespace zermelo::vm {

using Wire = std::vector<std::int64_t>;

void flatten(const Datum& value, Wire& wire);

/// Reads a value of `type` and moves `wire` past it. Positions and moves come as their representation.
Datum receive(const lang::Program& program, const lang::Type& type, const std::int64_t*& wire);

/// 0, or an empty collection, or a tuple of such.
Datum empty_value(const lang::Type& type);

}  // namespace zermelo::vm
