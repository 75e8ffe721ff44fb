#pragma once

#include "engines/cgt/calculator.hpp"
#include "engines/cgt/expression.hpp"

namespace zermelo::cgt {

/// Gets the two texts of NAME(ARGUMENTS).
using PositionReader = std::function<Term(const std::string& name, const std::string& arguments)>;

/// Every printed form, sums of them, the functions of operators.hpp, and one comparison. `origin` names the text in
/// errors.
Expression read_expression(Calculator& calculator, std::string_view text, const std::string& origin,
                           const PositionReader& read_position);
/// The same with no position and no comparison.
Form read_value(Calculator& calculator, std::string_view text);

}  // namespace zermelo::cgt
