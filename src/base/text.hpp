#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zermelo {

/// By its BOM, or by the zero bytes between ASCII letters.
bool has_utf16_mark(std::string_view bytes);

/// UTF-8 with "\n" line ends and no BOM, from UTF-8 or UTF-16 with any line ends.
std::string decode_text(std::string_view bytes);

/// Appends the UTF-8 form of a code point.
void append_utf8(std::string& text, char32_t code);

/// The length in bytes of the well-formed UTF-8 character that starts `text`, or 0.
std::size_t utf8_length(std::string_view text);

/// The length in bytes of a non-breaking or other Unicode space that starts `text`, or 0.
std::size_t unicode_space_length(std::string_view text);

std::size_t character_count(std::string_view text);

/// Makes a user's text safe for a terminal: tabs become spaces; control and stray bytes become "?".
std::string printable(std::string_view text);

/// Cuts the middle out of a text that is too long for a message.
std::string abbreviate(std::string_view text, std::size_t most = 200);

std::string join(const std::vector<std::string>& items, std::string_view separator);
std::vector<std::string> split(std::string_view text, char separator);

/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t number);

/// "1 move", "2 moves".
std::string counted(std::uint64_t number, std::string_view noun);

/// "did you mean 'x'?" for the candidate that `word` most likely misspells; empty if none is close.
std::string suggest(std::string_view word, const std::vector<std::string>& candidates);

/// "Left wins"; or "a win for Toads", since a name that ends in s may be a plural.
inline std::string winning(const std::string& name) {
  return name.ends_with('s') ? "a win for " + name : name + " wins";
}

/// "1.5 GiB", "200 MiB".
std::string memory_text(std::uint64_t bytes);

}  // namespace zermelo
