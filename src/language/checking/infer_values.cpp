// Operators on canonical forms become calls of one built-in.
#include <fmt/format.h>

#include "language/checking/inference.hpp"
#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

bool is_order(Op op) { return op == Op::Less || op == Op::LessEqual || op == Op::Greater || op == Op::GreaterEqual; }

Expr value_operator(Op op, const Location& at, Expr left, Expr right) {
  return builtin_node(Builtin::ValueOperator, at,
                      listed(number_node(static_cast<int>(op), at), std::move(left), std::move(right)));
}

const Expr& repeatable(const Expr& expr) {
  const auto acts = [](const Expr& inner) {
    return is_input_output(inner.builtin) || (inner.binding.is(Binding::Kind::Helper) && inner.is(Expr::Kind::Call));
  };
  if (writes_of(expr).is_empty() && !any_within(expr, acts)) return expr;
  throw error_at(expr.at, "beside a value, this would be worked out twice").hint("put it in a variable first");
}

}  // namespace

bool Inference::inline_value_operator(Expr& expr) {
  if (std::ranges::count(expr.operands, kValue, &Expr::type) == 0) return false;
  Expr result;
  if (expr.is(Expr::Kind::Unary) && expr.op != Op::Invert) {
    result = value_operator(Op::Multiply, expr.at, expr[0], number_node(expr.op == Op::Negate ? -1 : 1, expr.at));
  } else if (expr.is(Expr::Kind::Binary) && expr[0].type.is_scalar() && expr[1].type.is_scalar()) {
    result = value_operator(expr.op, expr.at, expr[0], expr[1]);
  } else if (expr.is(Expr::Kind::Compare) && std::ranges::any_of(expr.comparisons, is_order)) {
    for (std::size_t i = 0; i < expr.comparisons.size(); ++i) {
      Expr link = node(Expr::Kind::Compare, expr.at, i == 0 ? expr[i] : repeatable(expr[i]), expr[i + 1]);
      link.comparisons = {expr.comparisons[i]};
      if (is_order(link.comparisons[0]) && expr.comparisons.size() == 1)
        link = value_operator(link.comparisons[0], expr.at, link[0], link[1]);
      result = i == 0 ? std::move(link) : node(Expr::Kind::And, expr.at, std::move(result), std::move(link));
    }
  } else {
    return false;
  }
  result.keyword = expr.keyword;
  expr = std::move(result);
  return true;
}

bool Inference::inline_value_update(Stmt& stmt) {
  if (std::ranges::count(stmt.exprs, kValue, &Expr::type) == 0 || !stmt.exprs[0].type.is_scalar()) return false;
  stmt.kind = Stmt::Kind::Assign;
  stmt.exprs[1] = value_operator(stmt.op, stmt.at, repeatable(stmt.exprs[0]), std::move(stmt.exprs[1]));
  return true;
}

Type Inference::value_builtin(const Expr& call) {
  if (call.calls(Builtin::ParseValue)) {
    if (!call[0].type.is_text()) throw wrong_type(call[0], "text");
    return kValue;
  }
  for (const Expr& operand : call.operands) {
    if (operand.type != kValue && !operand.type.is_number()) throw wrong_type(operand, "a value or an int");
  }
  if (!call.calls(Builtin::ValueOperator)) return kValue;
  const auto op = static_cast<Op>(call[0].number);
  if (op == Op::Multiply && call[1].type == call[2].type)
    throw error_at(call.at, "a value can be multiplied only by an int");
  if (op == Op::Add || op == Op::Subtract || op == Op::Multiply) return kValue;
  if (!is_order(op)) throw error_at(call.at, fmt::format("'{}' does not work on values", symbol_of(op)));
  return kBool;
}

void expect_sortable(const Type& type, const Location& at) {
  expect_ordered(type, at);
  if (mentions(type, Type::Kind::Value))
    throw error_at(at, "values cannot be sorted, since two may be confused")
        .hint("compare single values, with <= or >=");
}

}  // namespace zermelo::lang
