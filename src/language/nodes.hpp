#pragma once

#include "language/tree.hpp"

// Makes the nodes of the syntax tree. A name that starts with $ is one that no user can write or shadow.
namespace zermelo::lang {

/// Throws if it is nested too deeply.
Expr node_of(Expr::Kind kind, const Location& at, std::vector<Expr> operands);

template <class... Operands>
std::vector<Expr> listed(Operands... operands) {
  std::vector<Expr> list;
  (list.push_back(std::move(operands)), ...);
  return list;
}

template <class... Operands>
Expr node(Expr::Kind kind, const Location& at, Operands... operands) {
  return node_of(kind, at, listed(std::move(operands)...));
}

Expr with_op(Expr expr, Op op);
Expr with_text(Expr expr, std::string text);

template <class... Operands>
Expr call_node(std::string name, const Location& at, Operands... operands) {
  return with_text(node(Expr::Kind::Call, at, std::move(operands)...), std::move(name));
}

inline Expr name_node(std::string name, const Location& at) {
  return {.kind = Expr::Kind::Name, .at = at, .text = std::move(name)};
}
inline Expr text_node(std::string text, const Location& at) {
  return {.kind = Expr::Kind::Text, .at = at, .text = std::move(text)};
}
inline Expr number_node(std::int64_t number, const Location& at) {
  return {.kind = Expr::Kind::Number, .at = at, .number = number};
}

Expr block_node(std::vector<Stmt> body, Expr result);
/// Adds a Let for `value` to `body`, and gives the name that it binds.
Expr bound(Expr value, std::vector<Stmt>& body);
/// A list of these items, some of which may be starred.
Expr spread_list(std::vector<Expr> items, const Location& at);

/// The same calls for a tree that is resolved.
Expr builtin_node(Builtin builtin, const Location& at, std::vector<Expr> operands);
Expr library_node(std::string name, const Location& at, std::vector<Expr> operands);

Error nested_too_deeply(const Location& at);

}  // namespace zermelo::lang
