#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace zermelo {

/// True at a straight or curly opening quote.
bool starts_with_quote(std::string_view text);

/// Reads the quoted text that starts `rest`, with Python's escapes, and moves `rest` past it.
/// Gives nothing if the closing quote is missing.
std::optional<std::string> read_quoted(std::string_view& rest);

}  // namespace zermelo
