#include "language/syntax/token_stream.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/builtins.hpp"
#include "language/limits.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

constexpr std::string_view kReserved[] = {
    "False",  "None",     "True", "and",   "as",     "assert",  "async", "await",    "break", "class",
    "def",    "continue", "del",  "elif",  "else",   "except",  "for",   "finally",  "from",  "global",
    "if",     "import",   "in",   "is",    "lambda", "not",     "or",    "nonlocal", "pass",  "raise",
    "return", "try",      "with", "while", "yield",  "require", "score", "again",    "split", "turn"};

std::string description_of(const Token& token) {
  switch (token.kind) {
    case Token::Kind::Newline: return "the end of the line";
    case Token::Kind::Indent: return "an indented line";
    case Token::Kind::Dedent: return "the end of the block";
    case Token::Kind::End: return "the end of the text";
    case Token::Kind::Text:
    case Token::Kind::FormatText: return "a string";
    default: return "'" + abbreviate(token.text, 40) + "'";
  }
}

}  // namespace

bool is_reserved(std::string_view word) { return std::ranges::find(kReserved, word) != std::end(kReserved); }

bool TokenStream::at(std::string_view spelling, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Token::Kind::Word || token.kind == Token::Kind::Symbol) && token.text == spelling;
}

void TokenStream::expect(std::string_view spelling) {
  if (!accept(spelling)) throw unexpected(fmt::format("'{}'", spelling));
}

void TokenStream::expect_end_of_line() {
  if (!accept(Token::Kind::Newline)) throw unexpected("the end of the line");
}

const Token& TokenStream::expect_name() {
  if (!at(Token::Kind::Word)) throw unexpected("a name");
  if (is_reserved(peek().text))
    throw error_at(here(), fmt::format("'{}' is reserved: choose another name", peek().text));
  return take();
}

bool TokenStream::is_used_as_name(std::string_view word) const {
  const auto is_among = [](const Token& token, std::string_view symbols) {
    return token.kind == Token::Kind::Symbol && token.text.size() == 1 && symbols.find(token.text) != symbols.npos;
  };
  for (std::size_t i = 1; i + 1 < tokens_.size(); ++i) {
    if (tokens_[i].kind != Token::Kind::Word || tokens_[i].text != word) continue;
    const Token& before = tokens_[i - 1];
    const bool starts_statement = before.kind == Token::Kind::Newline || before.kind == Token::Kind::Indent ||
                                  before.kind == Token::Kind::Dedent || is_among(before, ":;");
    if (!starts_statement || (tokens_[i + 1].kind == Token::Kind::Symbol && !is_among(tokens_[i + 1], "([{-+~")))
      return true;
  }
  return false;
}

bool TokenStream::is_at_line_start() const {
  using enum Token::Kind;
  const Token::Kind last = next_ == 0 ? Newline : tokens_[std::min(next_, tokens_.size()) - 1].kind;
  return last == Newline || last == Indent || last == Dedent;
}

std::span<const Token> TokenStream::skip_line() {
  next_ = std::min(next_, tokens_.size() - 1);
  while (!is_at_line_start()) --next_;
  const std::size_t start = next_;
  while (!at(Token::Kind::End) && !accept(Token::Kind::Newline)) ++next_;
  return std::span(tokens_).subspan(start, next_ - start);
}

Error TokenStream::unexpected(const std::string& wanted) const {
  Error error = error_at(here(), fmt::format("expected {}, found {}", wanted, description_of(peek())));
  if (at("=")) return std::move(error).hint("'==' compares; '=' assigns");
  return std::move(error).hint(at(Token::Kind::Word) && is_reserved(peek().text) ? advice_for(peek().text) : "");
}

TokenStream::Nesting::Nesting(TokenStream& stream) : stream_(stream) {
  if (stream.depth_ >= kDeepestNesting) throw nested_too_deeply(stream.here());
  ++stream.depth_;
}

}  // namespace zermelo::lang
