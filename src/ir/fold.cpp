// Constant folding. It never removes a fault: an operation that would fault is left to do so when it runs.
#include <algorithm>

#include "base/runtime/indices.hpp"
#include "base/runtime/numbers.hpp"
#include "ir/expr.hpp"

namespace zermelo::ir {
namespace {

using Folded = std::optional<Expr>;

std::optional<std::int64_t> computed(Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  const auto unless = [&](bool faults) { return faults ? std::nullopt : std::optional(result); };
  switch (op) {
    case Op::Add: return unless(__builtin_add_overflow(a, b, &result));
    case Op::Subtract: return unless(__builtin_sub_overflow(a, b, &result));
    case Op::Multiply: return unless(__builtin_mul_overflow(a, b, &result));
    case Op::Power: return unless(b < 0 || !zr::try_power(a, b, result));
    case Op::ShiftLeft: return unless(b < 0 || !zr::try_shift_left(a, b, result));
    case Op::Divide: return b > 0 ? std::optional(zr::floor_divide(a, b)) : std::nullopt;
    case Op::Modulo: return b > 0 ? std::optional(zr::floor_modulo(a, b)) : std::nullopt;
    case Op::Offset: return b > 0 && a >= -b && a < b ? std::optional(a < 0 ? a + b : a) : std::nullopt;
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::BitXor: return a ^ b;
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    default: return std::nullopt;
  }
}

bool holds(Op comparison, std::strong_ordering order) {
  switch (comparison) {
    case Op::Equal: return std::is_eq(order);
    case Op::NotEqual: return std::is_neq(order);
    case Op::Less: return std::is_lt(order);
    case Op::LessEqual: return std::is_lteq(order);
    case Op::Greater: return std::is_gt(order);
    default: return std::is_gteq(order);
  }
}

Folded fold_logic(Expr& expr) {
  if (expr.is(Op::Not) && expr[0].is(Op::Not)) return std::move(expr[0][0]);
  if (expr.is(Op::Not) && is_comparison(expr[0].op)) {
    expr[0].op = opposite_of(expr[0].op);
    return std::move(expr[0]);
  }
  if (!expr[0].is_number()) return std::nullopt;
  const bool first = expr[0].number() != 0;
  if (expr.is(Op::Not)) return truth(!first);
  if (expr.is(Op::Select)) return std::move(expr[first ? 1 : 2]);
  return first == expr.is(Op::Or) ? truth(first) : std::move(expr[1]);
}

Folded fold_index(Expr& expr) {
  const bool is_known = expr[0].is(Op::Constant);
  if (!expr[1].is_number() || !(is_known || (expr[0].is(Op::List) && !can_fault(expr[0])))) return std::nullopt;
  const auto size = static_cast<std::int64_t>(is_known ? expr[0].value.size() : expr[0].operands.size());
  if (expr[1].number() < -size || expr[1].number() >= size) return std::nullopt;
  const auto index = static_cast<std::size_t>(expr[1].number() + (expr[1].number() < 0 ? size : 0));
  if (!is_known) return std::move(expr[0][index]);
  return constant(expr[0].type.is_text() ? Datum::of(expr[0].value.text().substr(index, 1)) : expr[0].value[index],
                  expr.type);
}

Folded fold_collection(const Expr& expr) {
  const auto is_known = [](const Expr& operand) { return operand.is(Op::Constant); };
  if (!can_be_constant(expr.type) || !std::ranges::all_of(expr.operands, is_known)) return std::nullopt;
  std::vector<Datum> items;
  items.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) items.push_back(operand.value);
  return constant(Datum::list(std::move(items), expr.is(Op::List) ? Datum::Kind::List : Datum::Kind::Tuple), expr.type);
}

Folded fold_binary(Expr& expr) {
  if (expr.operands.size() != 2) return std::nullopt;
  if (is_comparison(expr.op) && expr[0].is(Op::Constant) && expr[1].is(Op::Constant))
    return truth(holds(expr.op, expr[0].value <=> expr[1].value));
  if (expr[0].is_number() && expr[1].is_number()) {
    if (const auto result = computed(expr.op, expr[0].number(), expr[1].number())) return constant(*result, expr.type);
  }
  const auto is_identity = [&](const Expr& operand) {
    return expr.is(Op::Multiply) ? operand.is_number(1) : expr.is(Op::Add) && operand.is_number(0);
  };
  const bool keeps_first = is_identity(expr[1]) || (expr.is(Op::Subtract) && expr[1].is_number(0));
  if (!keeps_first && !is_identity(expr[0])) return std::nullopt;
  Expr& kept = expr[keeps_first ? 0 : 1];
  return kept.type == expr.type ? Folded(std::move(kept)) : std::nullopt;
}

Folded fold(Expr& expr) {
  switch (expr.op) {
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Select: return fold_logic(expr);
    case Op::Index: return fold_index(expr);
    case Op::List:
    case Op::Tuple: return fold_collection(expr);
    case Op::Items: return expr[0].is(Op::Constant) ? Folded(constant(expr[0].value, expr.type)) : std::nullopt;
    case Op::Natural: return expr[0].is_number() && expr[0].number() >= 0 ? Folded(expr[0]) : std::nullopt;
    case Op::NonzeroStep: return expr[0].is_number() && expr[0].number() != 0 ? Folded(expr[0]) : std::nullopt;
    case Op::Length:
      if (expr[0].is(Op::Constant)) return number(static_cast<std::int64_t>(expr[0].value.size()));
      return expr[0].is(Op::List) && !can_fault(expr[0]) ? Folded(number(std::ssize(expr[0].operands))) : std::nullopt;
    case Op::Member: {
      const auto index = static_cast<std::size_t>(expr.id);
      if (expr[0].is(Op::Constant)) return constant(expr[0].value[index], expr.type);
      return expr[0].is(Op::Tuple) && !can_fault(expr[0]) ? Folded(std::move(expr[0][index])) : std::nullopt;
    }
    default: return fold_binary(expr);
  }
}

}  // namespace

Expr folded(Expr expr) {
  Folded simpler = fold(expr);
  return std::move(simpler ? *simpler : expr);
}

}  // namespace zermelo::ir
