#include "base/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"

namespace zermelo {
namespace {

struct Quote {
  std::string_view open;
  std::string_view close;
};

// Word processors and web pages turn straight quotes into curly ones.
constexpr std::array<Quote, 7> kQuotes{{{R"(""")", R"(""")"},
                                        {"'''", "'''"},
                                        {"\"", "\""},
                                        {"'", "'"},
                                        {"\u201C", "\u201D"},
                                        {"\u201D", "\u201D"},
                                        {"\u2018", "\u2019"}}};

const Quote* opening(std::string_view text) {
  for (const Quote& quote : kQuotes) {
    if (text.starts_with(quote.open)) return &quote;
  }
  return nullptr;
}

/// Reads what follows a backslash. As in Python, an unknown escape keeps its backslash.
void read_escape(std::string_view& rest, std::string& text) {
  constexpr std::string_view kLetters = "ntrabfv\\'\"";
  constexpr std::string_view kMeanings = "\n\t\r\a\b\f\v\\'\"";
  const char letter = rest[0];
  const auto code_in = [&](std::size_t from, std::size_t digits, int base) {
    unsigned code = 0;
    const std::string_view field = rest.substr(from, digits);
    const auto used = std::from_chars(field.data(), field.data() + field.size(), code, base).ptr - field.data();
    return std::pair(code, static_cast<std::size_t>(used));
  };
  std::size_t length = 1;
  if (const std::size_t index = kLetters.find(letter); index != std::string_view::npos) {
    text += kMeanings[index];
  } else if (const auto [octal, digits] = code_in(0, 3, 8); digits > 0) {
    text += static_cast<char>(octal);
    length = digits;
  } else if (letter == 'x' && code_in(1, 2, 16).second == 2) {
    text += static_cast<char>(code_in(1, 2, 16).first);
    length = 3;
  } else if (letter == 'u' && code_in(1, 4, 16).second == 4) {
    // JSON writes a character beyond U+FFFF as two escapes, each with ten of its bits.
    const unsigned first = code_in(1, 4, 16).first;
    const unsigned second = rest.substr(5).starts_with("\\u") ? code_in(7, 4, 16).first : 0;
    const bool is_pair = first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10;
    append_utf8(text, is_pair ? 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF)) : first);
    length = is_pair ? 11 : 5;
  } else if (letter == 'U' && code_in(1, 8, 16).second == 8 && code_in(1, 8, 16).first <= 0x10FFFF) {
    append_utf8(text, code_in(1, 8, 16).first);
    length = 9;
  } else if (letter != '\n') {
    text += {'\\', letter};
  }
  rest.remove_prefix(length);
}

}  // namespace

bool starts_with_quote(std::string_view text) { return opening(text) != nullptr; }

std::optional<std::string> read_quoted(std::string_view& rest) {
  const Quote& quote = *opening(rest);
  const bool spans_lines = &quote < &kQuotes[2];
  rest.remove_prefix(quote.open.size());
  std::string text;
  while (!rest.starts_with(quote.close)) {
    if (rest.empty() || (rest[0] == '\n' && !spans_lines)) return std::nullopt;
    const char letter = rest[0];
    rest.remove_prefix(1);
    if (letter == '\\' && !rest.empty()) {
      read_escape(rest, text);
    } else {
      text += letter;
    }
  }
  rest.remove_prefix(quote.close.size());
  return text;
}

}  // namespace zermelo
