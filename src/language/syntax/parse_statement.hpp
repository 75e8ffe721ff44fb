#pragma once

#include <vector>

#include "language/program.hpp"
#include "language/syntax/parse_expression.hpp"

namespace zermelo::lang {

/// Statements, blocks, and the types that annotate them.
class StatementParser {
 public:
  StatementParser(TokenStream& tokens, Program& program) : tokens_(tokens), expressions_(tokens), program_(program) {}

  /// A colon, then an indented block or the rest of the line.
  std::vector<Stmt> block();
  /// One statement that has no block.
  Stmt simple();

  /// Runs `parse`, which reads one statement or declaration. If that fails, reports why, moves past it and its block,
  /// and adds an Invalid statement to `body`.
  void recovering(std::vector<Stmt>& body, const std::function<void()>& parse);

  // parse_type.cpp
  TypeExpr type();

  // parse_helper.cpp
  /// At `def`, a decorator, or `NAME = lambda`.
  bool at_helper() const;
  /// Adds to `before` the assignments to run where the helper is declared: of its default values and its cache.
  Function helper(std::vector<Stmt>& before, bool is_nested);
  /// `(a, b=1) -> TYPE: BODY`.
  void helper_after_name(Function& function, bool is_library);
  /// Reads an import, or another name for one such as `input = sys.stdin.readline`, if that is next.
  bool accept_import();

 private:
  bool decorators();
  void parameter(Function& function, bool is_library);
  void skip_statement(std::vector<Stmt>& body);
  void nested_helper(std::vector<Stmt>& body);
  void statement(std::vector<Stmt>& body);
  void simple_line(std::vector<Stmt>& body);
  Stmt branching(Stmt::Kind kind);
  bool at_preference();
  Stmt keyword_statement(Stmt::Kind kind);
  Stmt assignment();
  Stmt deletion();
  TypeExpr collection_type(Shape::Kind kind);
  TypeExpr keyed_type();
  bool at_annotation() const;
  TypeExpr annotation();
  bool bracket_starts_a_bound() const;

  TokenStream& tokens_;
  ExpressionParser expressions_;
  Program& program_;
  std::optional<bool> is_prefer_a_name_;
};

}  // namespace zermelo::lang
