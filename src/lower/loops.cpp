#include <algorithm>

#include "lower/scope.hpp"
#include "runtime/indices.hpp"

namespace zermelo::lower {
namespace {

using lang::Builtin;

/// `enumerate` and `zip`.
void for_each_tuple(Scope& scope, const Node& call, Iteration how, const Visit& body) {
  std::vector<Expr> columns = operands(scope, call);
  for (Expr& column : columns) column = how.copy ? scope.copy(std::move(column)) : scope.let(std::move(column));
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

/// `subsets`, `lists`, `bags` and `strings`.
void for_each_choice(Scope& scope, const Node& call, const Visit& body) {
  std::vector<Expr> arguments = operands(scope, call);
  const Type item = call.calls(Builtin::Strings) ? kText : call.type.element().element();
  const Expr items = scope.let(as_list(scope, std::move(arguments[0]), item));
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
  const zr::Choice choice = call.calls(Builtin::Subsets) ? zr::Choice::Subset
                            : call.calls(Builtin::Bags)  ? zr::Choice::Bag
                                                         : zr::Choice::List;
  scope.each(ir::make(Op::Choices, Type::list_of(Type::list_of(item)), {items, sizes}, {}, static_cast<int>(choice)),
             [&](const Expr& chosen) {
               body(call.calls(Builtin::Strings)
                        ? ir::make(Op::Join, kText, {ir::constant(Datum::of(""), kText), chosen})
                        : chosen);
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

void for_each(Scope& scope, const Node& sequence, Iteration how, const Visit& body) {
  if (sequence.type.is_never()) return scope.evaluate(value(scope, sequence));
  if (is_range(sequence)) return scope.each(range(scope, sequence), body);
  if (sequence.is(Node::Kind::Comprehension) && !how.copy && (how.fuse || sequence.lazy))
    return clauses(scope, sequence.operands, 1, [&] { body(value(scope, sequence[0])); });
  if (sequence.calls(Builtin::Enumerate) || sequence.calls(Builtin::Zip))
    return for_each_tuple(scope, sequence, how, body);
  if (lang::is_choice(sequence.builtin)) return for_each_choice(scope, sequence, body);
  Expr whole = as_sequence(scope, value(scope, sequence));
  const bool is_sorted_list = whole.type.is_list() && !sequence.type.is_tuple();
  scope.each(how.copy ? scope.copy(std::move(whole)) : std::move(whole), body,
             is_sorted_list ? how.repeats : ir::Repeats::Visit);
}

void clauses(Scope& scope, const std::vector<Node>& list, std::size_t first, const std::function<void()>& body) {
  if (first == list.size()) return body();
  const Node& clause = list[first];
  const auto rest = [&] { clauses(scope, list, first + 1, body); };
  if (!clause.is(Node::Kind::Clause)) return scope.when(condition(scope, clause), rest);
  const bool copy = std::ranges::any_of(list, changes_a_list) && !is_range(clause[1]);
  for_each(scope, clause[1], {.copy = copy}, [&](const Expr& item) {
    bind(scope, clause[0], item, true);
    rest();
  });
}

Expr collected(Scope& scope, const Node& sequence) {
  if (sequence.type.is_never()) {
    clauses(scope, sequence.operands, 1, [&] { scope.evaluate(value(scope, sequence[0])); });
    return nothing();
  }
  const Expr list = scope.declare(sequence.type);
  for_each(scope, sequence, {.fuse = true}, [&](const Expr& item) { scope.append(list, item); });
  return ir::taken(list);
}

}  // namespace zermelo::lower
