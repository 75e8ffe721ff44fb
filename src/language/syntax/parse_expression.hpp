#pragma once

#include <vector>

#include "language/syntax/token_stream.hpp"
#include "language/tree.hpp"

namespace zermelo::lang {

/// Python's expression grammar, with `..` between comparison and the bit operators.
class ExpressionParser {
 public:
  explicit ExpressionParser(TokenStream& tokens) : tokens_(tokens) {}

  Expr expression();
  /// `a, b` as a tuple; a lone expression as itself.
  Expr expression_list();
  /// An expression, or `*` and an expression.
  Expr spreadable();
  /// An operand of `..`.
  Expr arithmetic() { return binary(0); }
  /// The variables of a `for`: names, perhaps in tuples.
  Expr loop_target();
  /// `v in SEQ, (a, b) in SEQ`, as in a move's header.
  std::vector<Expr> header_clauses();
  bool at_expression() const;

  Expr name();

 private:
  bool at_text() const { return tokens_.at(Token::Kind::Text) || tokens_.at(Token::Kind::FormatText); }
  Expr lambda();
  Expr assignment();
  Expr text();
  Expr braced(const Location& at);
  Expr logical(bool is_or);
  Expr negation();
  Expr comparison();
  std::optional<Op> comparison_operator();
  Expr range();
  Expr binary(std::size_t level);
  Expr unary();
  Expr postfix();
  Expr subscript(Expr sequence);
  void arguments(const std::string& callee, std::vector<Expr>& operands);
  Expr atom();
  Expr word();
  Expr bracketed(const Location& at, bool is_list);
  Expr comprehension(Expr element, bool lazy);
  Expr target_item();

  TokenStream& tokens_;
};

}  // namespace zermelo::lang
