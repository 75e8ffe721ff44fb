#pragma once

#include "engines/cgt/calculator.hpp"

// CGSuite's notation, which docs/values.md describes.
namespace zermelo::cgt {

/// A text of over 64 MiB is a limit error.
std::string text_of(Calculator& calculator, Form g);
/// For people: after `most` characters it ends with "...".
std::string brief_text_of(Calculator& calculator, Form g, std::size_t most = 400);
/// In the order in which they are printed.
std::vector<Form> sorted_options(Calculator& calculator, Form g, Side side);

}  // namespace zermelo::cgt
