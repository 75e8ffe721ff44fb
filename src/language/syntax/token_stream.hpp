#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "language/syntax/lexer.hpp"

namespace zermelo::lang {

bool is_reserved(std::string_view word);

/// The parsers' cursor. `at`, `accept` and `expect` match a word or a symbol by its spelling.
class TokenStream {
 public:
  explicit TokenStream(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  const Token& take() { return tokens_[std::min(next_++, tokens_.size() - 1)]; }
  Location here() const { return peek().at; }

  bool at(Token::Kind kind) const { return peek().kind == kind; }
  bool at(std::string_view spelling, std::size_t ahead = 0) const;
  template <class Wanted>
  bool accept(Wanted wanted) {
    if (!at(wanted)) return false;
    ++next_;
    return true;
  }
  void expect(std::string_view spelling);
  void expect_end_of_line();
  /// A word that is not reserved.
  const Token& expect_name();

  /// "expected WANTED, found ...", at the next token.
  Error unexpected(const std::string& wanted) const;

  /// Whether the word stands anywhere but at the start of a statement with an expression after it.
  bool is_used_as_name(std::string_view word) const;

  std::size_t position() const { return next_; }
  /// Whether the last token that was taken ended a line.
  bool is_at_line_start() const;
  /// Moves past the end of the line that the cursor is in, and gives that whole line.
  std::span<const Token> skip_line();
  void rewind(std::size_t position) { next_ = position; }

  /// Counts the parsers' recursion while it lives.
  class Nesting {
   public:
    explicit Nesting(TokenStream& stream);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --stream_.depth_; }

   private:
    TokenStream& stream_;
  };

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace zermelo::lang
