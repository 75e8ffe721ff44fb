// What an operation comes to when its list is written out, as `sum([x, y])` comes to `x + y`.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

using Items = std::vector<Expr>;

/// The numbers in a short list or tuple, if they may be repeated or dropped.
std::optional<Items> numbers_in(const Expr& expr) {
  const bool is_of_numbers =
      (expr.type.is_plain_list() || expr.type.is_tuple()) && std::ranges::all_of(expr.type.items, &Type::is_number);
  if (!is_of_numbers) return std::nullopt;
  if (expr.is(Op::Constant) && expr.value.size() <= kLongestSplit) {
    Items items;
    for (const Datum& each : expr.value.items())
      items.push_back(constant(each, expr.type.items[expr.type.is_tuple() ? items.size() : 0]));
    return items;
  }
  const bool is_written = (expr.is(Op::List) || expr.is(Op::Tuple)) && expr.operands.size() <= kLongestSplit;
  return is_written && !can_fault(expr) ? std::optional(expr.operands) : std::nullopt;
}

Expr chosen_item(const Items& items, const Expr& index) {
  const Expr offset = index.checked ? arithmetic(Op::Offset, index[1], number(std::ssize(items)), index.at) : index[1];
  Expr chosen = items.back();
  for (std::int64_t i = std::ssize(items) - 1; i-- > 0;)
    chosen = make(Op::Select, index.type,
                  {compared(Op::Equal, offset, number(i)), items[static_cast<std::size_t>(i)], chosen});
  return chosen;
}

Expr combined(Op op, const Type& type, const Items& parts, const Location& at = {}) {
  Expr all = parts[0];
  for (std::size_t i = 1; i < parts.size(); ++i) all = make(op, type, {std::move(all), parts[i]}, at);
  return all;
}

}  // namespace

Expr on_written_items(Expr expr) {
  const auto is_written = [](const Expr& operand) { return operand.is(Op::List) || operand.is(Op::Tuple); };
  if (std::ranges::none_of(expr.operands, is_written) || expr.operands.size() > 2 || effect_of(expr) == Effect::Acts)
    return expr;
  const std::optional<Items> items = numbers_in(expr[expr.is(Op::In) ? 1 : 0]);
  if (!items || items->size() < 2) return expr;
  if (expr.is(Op::Index)) return chosen_item(*items, expr);
  if (expr.is(Op::Sum)) return combined(Op::Add, kInt, *items, expr.at);
  Items tests;
  if (expr.is(Op::In) || expr.is(Op::Count)) {
    for (const Expr& each : *items) tests.push_back(compared(Op::Equal, expr[expr.is(Op::In) ? 0 : 1], each));
    return expr.is(Op::In) ? combined(Op::Or, kBool, tests) : combined(Op::Add, kInt, tests);
  }
  const std::optional<Items> others = expr.is(Op::Equal) || expr.is(Op::NotEqual) ? numbers_in(expr[1]) : std::nullopt;
  if (!others || others->size() != items->size()) return expr;
  for (std::size_t i = 0; i < items->size(); ++i) tests.push_back(compared(expr.op, (*items)[i], (*others)[i]));
  return combined(expr.is(Op::Equal) ? Op::And : Op::Or, kBool, tests);
}

}  // namespace zermelo::ir
