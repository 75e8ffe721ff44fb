#pragma once

#include "language/program.hpp"

namespace zermelo::standalone {

/// C++ for the text that `print` shows of `code`, a value of `type`, inside a list. See language/display.cpp.
std::string shown_as_text(const lang::Program& source, const std::string& code, const lang::Type& type);

}  // namespace zermelo::standalone
