#include <fmt/format.h>

#include "language/checking/inference.hpp"
#include "language/checking/inlining.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

/// As the library calls it.
std::string operator_name(Op op) {
  switch (op) {
    case Op::Add: return "_add";
    case Op::Subtract: return "_subtract";
    case Op::And: return "_and";
    case Op::Or: return "_or";
    case Op::Equal: return "_equal";
    case Op::NotEqual: return "_differ";
    default: return "";
  }
}

/// Tuples whose members share a type join to one of any length, so that a recursion may lengthen it.
std::optional<Type> joined_tuples(const Type& a, const Type& b) {
  const std::optional<Type> any_length = join(Type::list_of(kNever, Type::Flavour::Tuple), a);
  if (std::optional<Type> both = any_length ? join(*any_length, b) : std::nullopt) return both;
  if (!a.is_tuple() || !b.is_tuple()) return std::nullopt;
  Type longer = a;
  longer.items.insert(longer.items.end(), b.items.begin(), b.items.end());
  return longer;
}

std::optional<Type> repeated(const Type& type) {
  if (type.is_tuple()) return join(Type::list_of(kNever, Type::Flavour::Tuple), type);
  return type.is_text() || type.is_plain_list() ? std::optional(type) : std::nullopt;
}

std::optional<Type> result_of(Op op, const Type& a, const Type& b, const Location& at) {
  const bool is_bitwise = op == Op::And || op == Op::Or || op == Op::Xor;
  if (a.is_number() && b.is_number()) return a == kBool && b == kBool && is_bitwise ? kBool : kInt;
  if (a.is_set() && b.is_set() && (is_bitwise || op == Op::Subtract))
    return Type::list_of(expect_joinable(a, b, at, "the two sets").element(), a.flavour);
  if (op == Op::Multiply && (a.is_number() || b.is_number())) return repeated(a.is_number() ? b : a);
  if (op != Op::Add) return std::nullopt;
  if (a.is_any_tuple() && b.is_any_tuple()) return joined_tuples(a, b);
  const bool are_lists = a.is(Type::Flavour::List) && b.is(Type::Flavour::List);
  if (are_lists || (a.is_text() && b.is_text())) return expect_joinable(a, b, at, "the two lists");
  return std::nullopt;
}

const char* operator_hint(Op op, const Type& a, const Type& b) {
  if (op == Op::Modulo && a.is_text()) return "a format must be written out in quotes, just before the '%'";
  if (op != Op::Add) return a.is_set() != b.is_set() && a.is_list() && b.is_list() ? "set(xs) makes a set" : "";
  if (a.is_set() && b.is_set()) return "'|' joins two sets";
  if (a.is_text() != b.is_text() && (a.is_number() || b.is_number()))
    return "int(s) makes a number of text, and str(x) makes text of a number";
  return a.is(Type::Flavour::List) && join(a.element(), b) ? "to add one element, write xs + [x]" : "";
}

}  // namespace

bool Inference::inline_operator(Expr& expr) {
  if (inline_value_operator(expr)) return true;
  const bool is_operator = expr.is(Expr::Kind::Binary) || expr.comparisons.size() == 1;
  if (!is_operator || !expr[0].type.is_dict() || !expr[1].type.is_dict()) return false;
  Expr call =
      library_node(operator_name(expr.comparisons.empty() ? expr.op : expr.comparisons[0]), expr.at, expr.operands);
  call.keyword = expr.keyword;
  if (!inline_library_call(program_, function_, call)) return false;
  expr = std::move(call);
  return true;
}

bool Inference::inline_update(Stmt& stmt) {
  if (inline_value_update(stmt)) return true;
  const Type& target = stmt.exprs[0].type;
  if (!target.is_keyed() || !target.is_mutable()) return false;
  Expr call = library_node(operator_name(stmt.op) + "_in_place", stmt.at, stmt.exprs);
  if (!inline_library_call(program_, function_, call)) return false;
  stmt.kind = Stmt::Kind::Evaluate;
  stmt.exprs = listed(std::move(call));
  return true;
}

Type Inference::binary(Op op, const Expr& left, const Expr& right, const Location& at) {
  const Type& a = left.type;
  const Type& b = right.type;
  if (std::optional<Type> result = result_of(op, a, b, at)) return *result;
  throw error_at(at, fmt::format("'{}' does not work on {} and {}", symbol_of(op), type_text(a), type_text(b)))
      .hint(operator_hint(op, a, b));
}

void Inference::comparison(Op op, const Expr& left, const Expr& right, const Location& at) {
  (is_membership(op) || op == Op::Equal || op == Op::NotEqual || left.type.is_set() ? expect_ordered : expect_sortable)(
      expect_joinable(left.type, is_membership(op) ? expect_sequence(right) : right.type, at, "the compared values"),
      at);
}

}  // namespace zermelo::lang
