#include "language/syntax/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/escapes.hpp"
#include "base/text.hpp"
#include "language/limits.hpp"

namespace zermelo::lang {
namespace {

constexpr std::string_view kSymbols[] = {
    "**=", "//=", "<<=", ">>=", "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=",
    "*=",  "%=",  "&=",  "|=",  "^=", "->", ":=", "{",  "}",  "@",  "+",  "-",  "*",  "%",  "&",
    "|",   "^",   "~",   "<",   ">",  "=",  "(",  ")",  "[",  "]",  ",",  ":",  ";",  "."};

struct Foreign {
  std::string_view symbol;
  const char* hint;
};

constexpr Foreign kForeign[] = {{"&&", "write 'and'"},
                                {"||", "write 'or'"},
                                {"...", "a range is written a..b; an empty body is 'pass'"},
                                {"/", "there are no floats: '//' divides and rounds down; a comment starts with '#'"},
                                {"!", "write 'not'"},
                                {"?", "write 'x if condition else y'"}};

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

class Lexer {
 public:
  Lexer(const Source& source, LexMode mode, int tab_width)
      : source_(source), mode_(mode), tab_width_(tab_width), rest_(source.text), line_start_(rest_.data()) {}

  std::vector<Token> run() && {
    if (mode_ != LexMode::Fragment) indentation();
    while (!rest_.empty() || !brackets_.empty()) {
      try {
        if (rest_.empty()) throw error_at(brackets_.back().at, "this '" + brackets_.back().text + "' is never closed");
        step();
      } catch (const Error& error) {
        skip_declaration(error);
      }
    }
    if (mode_ != LexMode::Fragment) end_line();
    for (; indents_.size() > 1; indents_.pop_back()) add(Token::Kind::Dedent, here());
    add(Token::Kind::End, here());
    return std::move(tokens_);
  }

 private:
  Location here() const { return {&source_, line_, static_cast<int>(rest_.data() - line_start_) + 1}; }

  void add(Token::Kind kind, Location at, std::string text = "", std::uint64_t number = 0) {
    tokens_.push_back({kind, std::move(text), number, at});
  }

  void add_bad(const Error& error) {
    if (mode_ != LexMode::File) throw Error(error);
    tokens_.push_back({.kind = Token::Kind::Bad, .at = here(), .error = std::make_shared<const Error>(error)});
    if (++bad_count_ < kMostErrors) return;
    rest_.remove_prefix(rest_.size());
    line_start_ = rest_.data();
    brackets_.clear();
  }

  /// Where brackets, quotes or indentation are wrong, nothing is sure until the next declaration.
  void skip_declaration(const Error& error) {
    if (!brackets_.empty()) {
      tokens_.resize(first_bracket_.tokens);
      rest_ = first_bracket_.rest;
      line_ = tokens_.back().at.line;
      line_start_ = rest_.data() - tokens_.back().at.column;
      brackets_.clear();
    }
    add_bad(error);
    end_line();
    const auto margin = static_cast<std::size_t>(indents_[0]);
    do {
      skip(std::min(rest_.size(), std::min(rest_.find('\n'), rest_.size()) + 1));
    } while (!rest_.empty() && (rest_.find_first_not_of(' ') != margin || letter_length(rest_.substr(margin)) == 0));
    indentation();
  }

  void skip(std::size_t count) {
    for (; count > 0; --count) {
      const char letter = rest_[0];
      rest_.remove_prefix(1);
      if (letter != '\n') continue;
      ++line_;
      line_start_ = rest_.data();
    }
  }

  std::size_t space_length() const {
    if (rest_.empty()) return 0;
    if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\f') return 1;
    return rest_.starts_with("\u200B") || rest_.starts_with("\uFEFF") ? 3 : unicode_space_length(rest_);
  }

  void end_line() {
    if (!tokens_.empty() && tokens_.back().kind != Token::Kind::Newline) add(Token::Kind::Newline, here());
  }

  void indentation() {
    int width = 0;
    for (; space_length() > 0; skip(space_length())) {
      if (rest_.starts_with("\u200B") || rest_.starts_with("\uFEFF")) continue;
      width += rest_[0] == '\t' ? tab_width_ - width % tab_width_ : 1;
    }
    if (rest_.empty() || rest_[0] == '\n' || rest_[0] == '#') return;
    if (tokens_.empty()) indents_[0] = width;  // a file pasted with a margin
    if (width > indents_.back()) {
      indents_.push_back(width);
      add(Token::Kind::Indent, here());
    }
    for (; indents_.size() > 1 && width < indents_.back(); indents_.pop_back()) add(Token::Kind::Dedent, here());
    if (width != indents_.back()) throw error_at(here(), "this line's indentation matches no line above it");
  }

  void step() {
    if (const std::size_t length = space_length()) return skip(length);
    if (rest_[0] == '#') return skip(std::min(rest_.find('\n'), rest_.size()));
    if (rest_.starts_with("\\\n")) return skip(2);
    if (rest_[0] == '\n') {
      const bool ends_statement = brackets_.empty() && mode_ != LexMode::Fragment;
      if (ends_statement) end_line();
      skip(1);
      if (ends_statement) indentation();
      return;
    }
    if (starts_with_quote(rest_)) return text(Token::Kind::Text);
    if (is_digit(rest_[0])) return number();
    if (letter_length(rest_) > 0) return word();
    symbol();
  }

  /// Beyond ASCII, names may hold the letters that UTF-8 spells in two bytes (Latin, Greek, Cyrillic) and CJK.
  std::size_t letter_length(std::string_view text) const {
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (std::isalnum(lead) != 0 || lead == '_' || (lead == '$' && mode_ == LexMode::Expansion)) return 1;
    if (text.starts_with("\u00D7") || text.starts_with("\u00F7")) return 0;
    return (lead >= 0xC3 && lead < 0xE0) || (lead >= 0xE4 && lead < 0xEE) ? utf8_length(text) : 0;
  }

  std::string take_letters() {
    std::size_t length = 0;
    while (const std::size_t more = letter_length(rest_.substr(length))) length += more;
    std::string letters(rest_.substr(0, length));
    skip(length);
    return letters;
  }

  void word() {
    const Location at = here();
    std::string name = take_letters();
    if ((name == "f" || name == "F") && starts_with_quote(rest_)) return text(Token::Kind::FormatText);
    add(Token::Kind::Word, at, std::move(name));
  }

  void text(Token::Kind kind) {
    const Location at = here();
    std::string_view after = rest_;
    std::optional<std::string> value = read_quoted(after);
    if (!value) throw error_at(at, "this text has no closing quote");
    skip(rest_.size() - after.size());
    add(kind, at, std::move(*value));
  }

  void number() {
    const Location at = here();
    const std::string spelling = take_letters();
    std::string digits = spelling;
    std::erase(digits, '_');
    const int prefix = digits.size() > 2 && digits[0] == '0' ? std::tolower(static_cast<unsigned char>(digits[1])) : 0;
    const int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
    std::uint64_t value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, problem] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
    if ((stop != end && (*stop == 'e' || *stop == 'E')) ||
        (rest_.size() > 1 && rest_[0] == '.' && is_digit(rest_[1]))) {
      if (rest_.starts_with('.')) skip(1);
      take_letters();
      const bool is_power = !tokens_.empty() && tokens_.back().text == "**";
      return add_bad(error_at(at, "there are no floats")
                         .hint(is_power ? "isqrt(n) is the square root, rounded down"
                                        : "write 10**9 for 1e9, and a..b for a range"));
    }
    if (stop != end) return add_bad(error_at(at, fmt::format("'{}' is not a number", abbreviate(spelling, 40))));
    if (problem != std::errc() || value > 1ULL << 63)
      return add_bad(error_at(at, "this number does not fit in 64 bits"));
    add(Token::Kind::Number, at, spelling, value);
  }

  void symbol() {
    const Location at = here();
    for (const Foreign& foreign : kForeign) {
      if (!rest_.starts_with(foreign.symbol) || rest_.starts_with("//") || rest_.starts_with("!=")) continue;
      skip(foreign.symbol.size());
      return add_bad(error_at(at, fmt::format("'{}' is not part of the language", foreign.symbol)).hint(foreign.hint));
    }
    const auto* found = std::ranges::find_if(kSymbols, [&](std::string_view text) { return rest_.starts_with(text); });
    if (found == std::end(kSymbols)) throw stray_character();
    skip(found->size());
    add(Token::Kind::Symbol, at, std::string(*found));
    constexpr std::string_view kOpening = "([{";
    const std::size_t closed = std::string_view(")]}").find(*found);
    if (brackets_.empty()) first_bracket_ = {tokens_.size(), rest_};
    if (kOpening.find(*found) != std::string_view::npos) brackets_.push_back(tokens_.back());
    if (closed == std::string_view::npos) return;
    if (brackets_.empty() || brackets_.back().text[0] != kOpening[closed]) {
      throw error_at(at, fmt::format("this '{}' matches no opening bracket", *found));
    }
    brackets_.pop_back();
  }

  Error stray_character() const {
    if (rest_[0] == 0)
      return error_at(here(), "unexpected byte 0x00")
          .hint("if this is UTF-16, it lacks its byte order mark: save it as UTF-8");
    const std::string_view character = rest_.substr(0, utf8_length(rest_));
    if (character.empty() || printable(character) != character) {
      return error_at(here(), fmt::format("unexpected byte 0x{:02x}", static_cast<unsigned char>(rest_[0])))
          .hint("rules are plain text, saved as UTF-8");
    }
    return error_at(here(), fmt::format("unexpected character '{}'", character))
        .hint(character.size() > 1 ? "it is not ASCII, and may have come with pasted text: type it again" : "");
  }

  const Source& source_;
  LexMode mode_;
  int tab_width_;
  std::string_view rest_;
  const char* line_start_;
  int line_ = 1;
  std::vector<int> indents_{0};
  std::vector<Token> brackets_;
  struct {
    std::size_t tokens = 0;
    std::string_view rest;
  } first_bracket_;  // just after the outermost one that is open
  std::size_t bad_count_ = 0;
  std::vector<Token> tokens_;
};

/// Whether blocks open exactly after the lines that end in a colon.
bool blocks_follow_colons(const std::vector<Token>& tokens) {
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 1].kind != Token::Kind::Newline) continue;
    const bool colon = tokens[i - 2].kind == Token::Kind::Symbol && tokens[i - 2].text == ":";
    if (colon != (tokens[i].kind == Token::Kind::Indent)) return false;
  }
  return true;
}

std::optional<std::vector<Token>> sound_reading(const Source& source, int tab_width) {
  std::vector<Token> tokens = Lexer(source, LexMode::File, tab_width).run();
  const bool is_sound = std::ranges::count(tokens, Token::Kind::Bad, &Token::kind) == 0 && blocks_follow_colons(tokens);
  return is_sound ? std::optional(std::move(tokens)) : std::nullopt;
}

}  // namespace

std::vector<Token> tokenize(const Source& source, LexMode mode) {
  if (mode == LexMode::File && source.text.find('\t') != std::string::npos) {
    // Editors disagree on a tab's width. Take the reading that makes sense, and refuse if two different ones do.
    const auto narrow = sound_reading(source, 4);
    const auto wide = sound_reading(source, 8);
    if (wide && !narrow) return *wide;
    if (wide && narrow) {
      const auto [differs, unused] = std::ranges::mismatch(*narrow, *wide, {}, &Token::kind, &Token::kind);
      if (differs != narrow->end()) {
        throw error_at(differs->at, "this line's block depends on how wide a tab is")
            .hint("indent with spaces alone or with tabs alone");
      }
    }
  }
  return Lexer(source, mode, 4).run();
}

}  // namespace zermelo::lang
