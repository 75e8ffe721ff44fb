#pragma once

#include "engines/cgt/calculator.hpp"

namespace zermelo::cgt {

/// It stops soon after `most` characters.
std::string loopy_text_of(Calculator& calculator, Form g, std::size_t most);

}  // namespace zermelo::cgt
