#include <algorithm>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

using lang::Builtin;

/// `zip` with a range that goes up by one, which may be far longer than the other sequences and is not built.
bool zips_a_range(const Node& call) {
  const auto is_counted = [](const Node& node) {
    return is_range(node) && node.operands.size() < 3 && !std::ranges::all_of(node.operands, &Node::is_literal);
  };
  return call.calls(Builtin::Zip) && std::ranges::any_of(call.operands, is_counted) &&
         std::ranges::all_of(call.operands, [](const Node& node) { return !node.type.is_never(); }) &&
         lang::writes_of(call).is_empty();
}

void for_each_counted_tuple(Scope& scope, const Node& call, const Iteration& how, const Visit& body) {
  std::vector<Expr> columns;  // each a sequence, or the start of a range
  std::optional<Expr> count;
  for (const Node& node : call.operands) {
    Expr length;
    if (is_range(node) && node.operands.size() < 3) {
      const Expr ends = range(scope, node);
      columns.push_back(scope.copy(ends[0]));
      length = ir::arithmetic(Op::Subtract, ends[1], columns.back(), call.at);
      if (ends.is(Op::Through)) length = ir::arithmetic(Op::Add, length, ir::number(1), call.at);
    } else {
      Expr whole = as_sequence(scope, value(scope, node));
      columns.push_back(is_disturbed(scope, node, how.writes) ? scope.copy(std::move(whole))
                                                              : scope.let(std::move(whole)));
      length = ir::length(columns.back());
    }
    count = scope.copy(count ? ir::arithmetic(Op::Min, *count, length) : length);
  }
  scope.each(ir::steps(ir::number(0), count.value_or(ir::number(0))), [&](const Expr& index) {
    std::vector<Expr> members;
    members.reserve(columns.size());
    for (const Expr& column : columns)
      members.push_back(column.type.is_number() ? ir::arithmetic(Op::Add, column, index, call.at)
                                                : ir::unchecked(ir::item(column, index)));
    body(ir::make(Op::Tuple, call.type.element(), std::move(members)));
  });
}

/// `enumerate` and `zip`.
void for_each_tuple(Scope& scope, const Node& call, const Iteration& how, const Visit& body) {
  std::vector<Expr> columns = operands(scope, call);
  for (std::size_t i = 0; i < columns.size(); ++i)
    columns[i] =
        is_disturbed(scope, call[i], how.writes) ? scope.copy(std::move(columns[i])) : scope.let(std::move(columns[i]));
  const bool is_numbered = call.calls(Builtin::Enumerate);
  const Expr start = is_numbered && columns.size() == 2 ? scope.copy(columns[1]) : ir::number(0);
  if (is_numbered) columns.resize(1);
  for (Expr& column : columns) column = scope.let(as_sequence(scope, std::move(column)));
  Expr count = ir::length(columns[0]);
  for (std::size_t i = 1; i < columns.size(); ++i) count = ir::arithmetic(Op::Min, count, ir::length(columns[i]));
  scope.each(ir::steps(ir::number(0), count), [&](const Expr& index) {
    std::vector<Expr> members;
    if (is_numbered) members.push_back(ir::arithmetic(Op::Add, start, index, call.at));
    for (const Expr& column : columns) members.push_back(ir::unchecked(ir::item(column, index)));
    body(ir::make(Op::Tuple, call.type.element(), std::move(members)));
  });
}

void for_each_choice(Scope& scope, const Node& call, const Visit& body) {
  std::vector<Expr> arguments = operands(scope, call);
  const Type item = call.calls(Builtin::Strings) ? kText : call.type.element().element();
  Expr items = as_list(scope, std::move(arguments[0]), item);
  if (lang::picks_distinct_values(call.builtin))
    items = ir::make(Op::Distinct, Type::list_of(item), {std::move(items)});
  items = scope.let(std::move(items));
  const Type numbers = Type::list_of(kInt);
  Expr sizes;
  if (arguments.size() == 1) {
    sizes = scope.declare(numbers);
    scope.each(ir::make(Op::Through, numbers, {ir::number(0), ir::length(items)}),
               [&](const Expr& size) { scope.append(sizes, size); });
  } else {
    sizes = arguments[1].type.is_scalar() ? ir::make(Op::List, numbers, {arguments[1]})
                                          : as_list(scope, arguments[1], kInt);
  }
  const zr::Choice choice = lang::choice_of(call.builtin);
  scope.each(ir::make(Op::Choices, Type::list_of(Type::list_of(item)), {items, sizes}, {}, static_cast<int>(choice)),
             [&](const Expr& chosen) {
               body(call.calls(Builtin::Strings)
                        ? ir::make(Op::Join, kText, {ir::constant(Datum::of(""), kText), chosen})
                        : chosen);
             });
}

void clauses(Scope& scope, const Node& comprehension, std::size_t first, const lang::Writes& writes,
             const Visit& body) {
  if (first == comprehension.operands.size()) {
    Expr item = value(scope, comprehension[0]);
    return body(is_disturbed(scope, comprehension[0], writes) ? ir::taken(scope.copy(std::move(item))) : item);
  }
  const Node& clause = comprehension[first];
  const auto rest = [&] { clauses(scope, comprehension, first + 1, writes, body); };
  if (!clause.is(Node::Kind::Clause)) return scope.when(condition(scope, clause), rest);
  Iteration how{writes};
  how.writes.add(lang::writes_of(comprehension[0]));
  for (std::size_t i = first + 1; i < comprehension.operands.size(); ++i)
    how.writes.add(lang::writes_of(comprehension[i]));
  for_each(scope, clause[1], how, [&](const Expr& item) {
    bind(scope, clause[0], item, true);
    rest();
  });
}

}  // namespace

bool is_range(const Node& node) {
  const auto is_dead = [](const Node& operand) { return operand.type.is_never(); };
  return (node.is(Node::Kind::Range) || node.calls(Builtin::Range)) && !node.type.is_never() &&
         std::ranges::none_of(node.operands, is_dead);
}

Expr range(Scope& scope, const Node& node) {
  std::vector<Expr> ends = operands(scope, node);
  if (node.is(Node::Kind::Range)) return ir::make(Op::Through, Type::list_of(kInt), std::move(ends));
  if (ends.size() == 1) return ir::steps(ir::number(0), std::move(ends[0]));
  if (ends.size() == 2) return ir::steps(std::move(ends[0]), std::move(ends[1]));
  ends[2] = ir::make(Op::NonzeroStep, kInt, {std::move(ends[2])}, node.at);
  return ir::make(Op::Steps, Type::list_of(kInt), std::move(ends));
}

void for_each(Scope& scope, const Node& sequence, const Iteration& how, const Visit& body) {
  if (sequence.type.is_never()) return scope.evaluate(value(scope, sequence));
  if (is_range(sequence)) return scope.each(range(scope, sequence), body);
  if (sequence.is(Node::Kind::Block)) {
    enter(scope, sequence, how.writes);
    return for_each(scope, sequence[0], how, body);
  }
  const bool needs_copy = is_disturbed(scope, sequence, how.writes);
  if (sequence.is(Node::Kind::Comprehension) && (sequence.lazy || (!needs_copy && (how.fuse || sequence.is_pure))))
    return clauses(scope, sequence, 1, how.writes, body);
  if (zips_a_range(sequence)) return for_each_counted_tuple(scope, sequence, how, body);
  if (sequence.calls(Builtin::Enumerate) || sequence.calls(Builtin::Zip))
    return for_each_tuple(scope, sequence, how, body);
  if (lang::is_choice(sequence.builtin)) return for_each_choice(scope, sequence, body);
  Expr whole = as_sequence(scope, value(scope, sequence));
  const bool is_sorted_list = whole.type.is_plain_list() && sequence.type.is_plain_list();
  scope.each(needs_copy ? scope.copy(std::move(whole)) : std::move(whole), body,
             is_sorted_list ? how.repeats : ir::Repeats::Visit);
}

Expr collected(Scope& scope, const Node& sequence, const Type& type) {
  const Expr list = scope.declare(type);
  for_each(scope, sequence, {.fuse = true},
           [&](const Expr& item) { item.type.is_never() ? scope.evaluate(item) : scope.append(list, item); });
  return ir::taken(list);
}

}  // namespace zermelo::lower
