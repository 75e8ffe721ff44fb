#include "language/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/limits.hpp"

namespace zermelo::lang {

Expr node_of(Expr::Kind kind, const Location& at, std::vector<Expr> operands) {
  Expr expr{kind, at, std::move(operands)};
  for (const Expr& operand : expr.operands) expr.height = std::max(expr.height, operand.height + 1);
  // Each clause is one more loop around the rest.
  if (expr.is(Expr::Kind::Comprehension) || expr.is(Expr::Kind::Compare))
    expr.height += static_cast<int>(expr.operands.size());
  if (expr.height > kDeepestNesting) throw nested_too_deeply(at);
  return expr;
}

Expr with_op(Expr expr, Op op) {
  expr.op = op;
  return expr;
}

Expr with_text(Expr expr, std::string text) {
  expr.text = std::move(text);
  return expr;
}

Expr block_node(std::vector<Stmt> body, Expr result) {
  const Location at = result.at;
  std::string name = result.text;
  Expr block = with_text(node(Expr::Kind::Block, at, std::move(result)), std::move(name));
  for (const Stmt& stmt : body) {
    for (const Expr& expr : stmt.exprs) block.height = std::max(block.height, expr.height + 1);
  }
  block.body = std::move(body);
  return block;
}

Expr bound(Expr value, std::vector<Stmt>& body) {
  Expr name = name_node(fmt::format("${}", body.size()), value.at);
  value.keyword.clear();
  body.push_back({Stmt::Kind::Let, name.at, listed(name, std::move(value))});
  return name;
}

Expr spread_list(std::vector<Expr> items, const Location& at) {
  std::vector<Expr> pieces;
  for (Expr& item : items) {
    if (item.is(Expr::Kind::Star)) {
      pieces.push_back(builtin_node(Builtin::List, item.at, std::move(item.operands)));
      continue;
    }
    if (pieces.empty() || !pieces.back().is(Expr::Kind::List)) pieces.push_back(node(Expr::Kind::List, at));
    pieces.back().operands.push_back(std::move(item));
  }
  Expr list = pieces.empty() ? node(Expr::Kind::List, at) : std::move(pieces[0]);
  for (std::size_t i = 1; i < pieces.size(); ++i)
    list = node(Expr::Kind::Binary, at, std::move(list), std::move(pieces[i]));
  return list;
}

Expr builtin_node(Builtin builtin, const Location& at, std::vector<Expr> operands) {
  Expr call = with_text(node_of(Expr::Kind::Call, at, std::move(operands)), std::string(signature_of(builtin).names));
  call.builtin = builtin;
  return call;
}

Expr library_node(std::string name, const Location& at, std::vector<Expr> operands) {
  Expr call = with_text(node_of(Expr::Kind::Call, at, std::move(operands)), std::move(name));
  call.binding = {Binding::Kind::Library};
  return call;
}

Error nested_too_deeply(const Location& at) {
  return error_at(at, fmt::format("this is over the nesting limit of {}", kDeepestNesting), ErrorKind::Limit)
      .hint("move part of it into a helper, or use a list");
}

}  // namespace zermelo::lang
