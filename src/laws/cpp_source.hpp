#pragma once

#include "game/value_table.hpp"

namespace zermelo::laws {

/// A swept name as C++ can have it.
std::string cpp_name(const std::string& name);

/// The value of a swept name that shows most of its type: an empty list shows nothing.
const Datum& richest_value(const ValueTable& table, std::size_t name);

/// A function `law` of the table's names that returns `expression`, after the helpers that it calls. It needs the
/// standard headers and nothing else.
std::string cpp_source(const ValueTable& table, const std::string& expression);

}  // namespace zermelo::laws
