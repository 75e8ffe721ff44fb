#pragma once

#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "base/datum.hpp"
#include "base/error.hpp"
#include "base/shape.hpp"

namespace zermelo {

/// Reads the literals of positions and params. The expected shape lets text go without quotes, which a shell removes.
class LiteralReader {
 public:
  /// `origin` names the text in errors: a file, or something like "position".
  LiteralReader(std::string_view text, std::string origin, const Budget* budget = nullptr)
      : text_(text), rest_(text), origin_(std::move(origin)), budget_(budget) {}

  Datum read(const Shape& expected) { return value(&expected, 0); }
  /// The one value that the whole text holds. It may have `#` or `//` comments.
  Datum read_whole(const Shape& expected);
  bool at_end();
  bool accept(char symbol);
  bool accept_word(std::string_view word);
  /// Consumes `NAME=` and returns the name, or returns an empty text.
  std::string accept_label();
  /// An error at the next token.
  Error error(const std::string& message);

 private:
  void skip_space();
  bool is_at_comment() const;
  std::string_view bare_word() const;
  Datum value(const Shape* expected, int depth);
  Datum sequence(const Shape* expected, char close, int depth);
  Datum braced(const Shape& expected, int depth);
  Datum scalar();

  std::string_view text_;
  std::string_view rest_;
  std::string origin_;
  const Budget* budget_;  // polled, if the text may be long
  int braces_ = 0;        // that are open
  bool has_comments_ = false;
  bool may_be_bare_text_ = false;  // so a `#` may start a value, as in the row of a maze
  bool is_after_value_ = false;
};

/// The one literal that `text` holds.
Datum read_literal(std::string_view text, const Shape& expected, const std::string& origin,
                   const Budget* budget = nullptr);

}  // namespace zermelo
