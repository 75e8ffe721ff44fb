#pragma once

#include "engines/cgt/temperature.hpp"

namespace zermelo {

/// As it is always drawn: temperature upwards, and Left's side on the left.
std::string svg_of(const cgt::Thermograph& graph, const std::string& title);

}  // namespace zermelo
