#include <algorithm>

#include "analysis/symbolic/executor.hpp"
#include "base/runtime/indices.hpp"
#include "ir/wide.hpp"

namespace zermelo::symbolic {
namespace {

constexpr std::int64_t kLongestList = 1 << 16;

Unsupported unfollowed(const ir::Expr& expr) { return {"'" + std::string(ir::info_of(expr.op).name) + "'", expr.at}; }

std::vector<Value> backwards(const Value& list) {
  return {list.possible_items().rbegin(), list.possible_items().rend()};
}

std::vector<Value> columns_of(const Value& grid) {
  std::vector<std::vector<Value>> columns(grid.items().empty() ? 0 : grid.items()[0].items().size());
  for (const Value& row : grid.items()) {
    if (row.items().size() != columns.size()) throw Unsupported{};
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i].push_back((*row.list)[i]);
  }
  std::vector<Value> lists(columns.size());
  std::ranges::transform(columns, lists.begin(), [](const std::vector<Value>& column) { return Value::of(column); });
  return lists;
}

}  // namespace

using ir::Expr;
using ir::Op;

Number Executor::number(const Expr& expr) {
  const Value found = value(expr);
  return found.list ? throw Unsupported{} : found.number;
}

std::int64_t Executor::known(const Expr& expr) {
  const Number found = number(expr);
  if (!found.is_term) return found.value;
  const auto [least, most] = domain_.range(found);
  for (std::int64_t tried = least; tried <= most && tried - least < kLongestList; ++tried) {
    const Number is_it = algebra_.equal(found, {tried});
    if (is_it.is_term) break;
    if (is_it.is(1)) return tried;
  }
  throw Unsupported{};
}

Value Executor::value(const Expr& expr) {
  if (expr.is(Op::Turn)) return {start_.turn};
  if (expr.is(Op::Local) || expr.is(Op::Field)) {
    const Value& held = expr.is(Op::Local) ? variable(expr.id) : state_[static_cast<std::size_t>(expr.id)];
    return held.is_lost ? throw Unsupported{"a list whose shape varies"} : held;
  }
  if (opaque_ != nullptr) return {opaque_term(expr)};
  try {
    return followed(expr);
  } catch (Unsupported& obstacle) {
    if (!obstacle.at.is_known()) obstacle.at = expr.at;
    throw;
  }
}

Number Executor::opaque_term(const Expr& expr) {
  const bool skips = expr.is(Op::And) || expr.is(Op::Or) || expr.is(Op::Select);
  std::vector<Number> operands;
  for (const Expr& operand : expr.operands) {
    const auto work_out = [&] { return number(operand); };
    const bool if_true = !expr.is(Op::Or) && operands.size() == 1;
    operands.push_back(skips && !operands.empty() ? opaque_->assuming(operands[0], if_true, work_out) : work_out());
  }
  return opaque_->term_for(expr, operands);
}

Value Executor::global(const Expr& expr) {
  if (const auto known = constants_.find(&expr); known != constants_.end()) return known->second;
  const std::optional<Value> given = expr.is(Op::Constant) ? Value::of(expr.value) : start_.global(expr);
  if (given && !given->list) return *given;
  if (given) return constants_[&expr] = *given;
  return call(
      program_.helpers[static_cast<std::size_t>(program_.consts[static_cast<std::size_t>(expr.id)].function.value())],
      {});
}

Value Executor::set_of(const std::vector<Value>& items) {
  std::vector<Value> distinct;
  for (Value item : items) {
    item.is_there = algebra_.both(item.is_there, algebra_.negation(algebra_.has(Value::of(distinct), item)));
    distinct.push_back(std::move(item));
    step();
  }
  return Value::of(std::move(distinct));
}

Value Executor::converted(const Expr& expr) {
  if (expr.type.is_set()) return set_of(value(expr[0]).possible_items());
  if (expr.type.is_keyed() || expr[0].type.is_keyed()) throw Unsupported{"a set or a dict"};
  Value given = value(expr[0]);
  if (expr.type.is_tuple() && given.list) fault_unless({given.items().size() == expr.type.items.size() ? 1 : 0});
  return given;
}

Number Executor::is_in_range(Number item, const Expr& range) {
  const Number first = number(range[0]);
  const Number last = number(range[1]);
  const auto holds = [&](Op comparison, Number a, Number b) { return algebra_.compute(comparison, a, b).value(); };
  if (range.is(Op::Through)) return algebra_.both(holds(Op::LessEqual, first, item), holds(Op::LessEqual, item, last));
  const std::int64_t stride = known(range[2]);
  if (stride == INT64_MIN) throw Unsupported{"so large a step"};
  const Number is_between = stride > 0 ? algebra_.both(holds(Op::LessEqual, first, item), algebra_.less(item, last))
                                       : algebra_.both(holds(Op::LessEqual, item, first), algebra_.less(last, item));
  if (std::abs(stride) == 1) return is_between;
  return algebra_.both(is_between,
                       algebra_.negation(holds(Op::Modulo, algebra_.difference(item, first), {std::abs(stride)})));
}

Value Executor::followed(const Expr& expr) {
  const auto id = static_cast<std::size_t>(expr.id);
  switch (expr.op) {
    case Op::Constant:
    case Op::Param:
    case Op::Const: return global(expr);
    case Op::Announce: return {};
    case Op::Ask: {
      std::vector<Number> state;
      for (const Expr& operand : expr.operands) state.push_back(number(operand));
      return {domain_.ask(expr, state)};
    }
    case Op::InRange:
      if (domain_.is_unbounded()) return {is_in_range(number(expr[0]), expr[1])};
      break;
    case Op::Call: {
      std::vector<Value> arguments(expr.operands.size());
      std::ranges::transform(expr.operands, arguments.begin(), [&](const Expr& operand) { return value(operand); });
      return call(program_.helpers[id], std::move(arguments));
    }
    case Op::Take: return value(expr[0]);
    case Op::Items: return expr.type.is_keyed() ? throw Unsupported{"a set or a dict"} : value(expr[0]);
    case Op::Convert: return converted(expr);
    case Op::And:
    case Op::Or:
    case Op::Select: return chosen(expr);
    case Op::Member: return item(value(expr[0]), {expr.id});
    case Op::RangeItem:
    case Op::Index: {
      const Value list = value(expr[0]);
      const Value found = item(list, number(expr[1]));
      return expr[0].type.is_text() ? Value::of({found}) : found;
    }
    case Op::Through:
    case Op::Steps: return range(expr);
    case Op::Slice:
    case Op::SteppedSlice: return slice(expr);
    default: break;
  }
  if (!expr.type.is_scalar()) return arranged(expr);
  const auto is_scalar = [](const Expr& operand) { return operand.type.is_scalar(); };
  return {std::ranges::all_of(expr.operands, is_scalar) ? computed(expr) : gathered(expr)};
}

/// The operations that skip an operand.
Value Executor::chosen(const Expr& expr) {
  const Number condition = number(expr[0]);
  const auto side = [&](bool holds) {
    if (expr.is(Op::Select)) return value(expr[holds ? 1 : 2]);
    return holds == expr.is(Op::And) ? value(expr[1]) : Value{{holds ? 1 : 0}};
  };
  if (!condition.is_term) return side(condition.value != 0);
  std::optional<Value> sides[2];
  for (const bool holds : {true, false}) {
    conditions_.push_back(holds ? condition : algebra_.negation(condition));
    try {
      sides[holds ? 0 : 1] = side(holds);
    } catch (const Unreachable&) {  // the other side is the value
    }
    conditions_.pop_back();
  }
  if (!sides[0] && !sides[1]) throw Unreachable{};
  const Value merged = !sides[0] ? *sides[1] : !sides[1] ? *sides[0] : algebra_.select(condition, *sides[0], *sides[1]);
  return merged.is_lost ? throw Unsupported{} : merged;
}

std::vector<Number> Executor::checked_choices(Number index, std::size_t size) {
  std::vector<Number> chosen = algebra_.choices(index, size);
  if (index.is_term && !domain_.is_unbounded()) {
    const auto [least, most] = domain_.range(index);
    if (least >= -std::ssize(chosen) && most < std::ssize(chosen)) return chosen;
  }
  Number any;
  for (const Number condition : chosen) any = algebra_.either(any, condition);
  fault_unless(any);
  return chosen;
}

Value Executor::item(const Value& list, Number index) {
  const std::vector<Value>& items = list.items();
  if (!index.is_term && index.value >= 0 && index.value < std::ssize(items))
    return items[static_cast<std::size_t>(index.value)];
  const std::vector<Number> chosen = checked_choices(index, items.size());
  Value found = items.back();
  for (std::size_t i = 0; i + 1 < items.size(); ++i) found = algebra_.select(chosen[i], items[i], found);
  return found.is_lost ? throw Unsupported{} : found;
}

Value Executor::range(const Expr& expr) {
  const Number first = number(expr[0]);
  const Number last = number(expr[1]);
  const std::int64_t stride = expr.is(Op::Steps) ? known(expr[2]) : 1;
  const Op before_end = expr.is(Op::Through) ? Op::LessEqual : stride > 0 ? Op::Less : Op::Greater;
  const auto bounds = [&](Number end) { return end.is_term ? domain_.range(end) : std::pair(end.value, end.value); };
  const ir::Wide longest = stride > 0 ? ir::Wide{bounds(last).second} - bounds(first).first
                                      : ir::Wide{bounds(first).second} - bounds(last).first;
  std::vector<Value> items;
  for (Number at = first; std::ssize(items) <= longest; at = algebra_.sum(at, {stride})) {
    const Number is_there = algebra_.compute(before_end, at, last).value();
    if (is_there.is(0)) break;
    if (std::ssize(items) == kLongestList) throw Unsupported{};
    step();
    items.push_back({.number = at, .is_there = is_there});
  }
  return Value::of(std::move(items));
}

Value Executor::slice(const Expr& expr) {
  const Value whole = value(expr[0]);
  const std::int64_t size = std::ssize(whole.items());
  const zr::Progression indices = expr.is(Op::Slice)
                                      ? zr::slice_range(size, {known(expr[1]), true}, {known(expr[2]), true}, 1)
                                      : zr::slice_range(size, {known(expr[1]), known(expr[2]) != 0},
                                                        {known(expr[3]), known(expr[4]) != 0}, known(expr[5]));
  std::vector<Value> items(indices.count);
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = (*whole.list)[static_cast<std::size_t>(indices[i])];
  return Value::of(std::move(items));
}

/// The operations that make a new list of their operands.
Value Executor::arranged(const Expr& expr) {
  if (expr.type.is_keyed()) throw Unsupported{"a set or a dict"};
  std::vector<Value> items;
  const auto add_all = [&](const Value& list) {
    steps_ += list.possible_items().size();
    step();
    std::ranges::copy(*list.list, std::back_inserter(items));
  };
  switch (expr.op) {
    case Op::List:
    case Op::Tuple:
      for (const Expr& operand : expr.operands) items.push_back(value(operand));
      break;
    case Op::Concatenate:
      for (const Expr& operand : expr.operands) add_all(value(operand));
      break;
    case Op::Repeat: {
      const Value list = value(expr[0]);
      for (std::int64_t times = known(expr[1]); times > 0; --times) add_all(list);
      break;
    }
    case Op::Reversed: items = backwards(value(expr[0])); break;
    case Op::Transpose: items = columns_of(value(expr[0])); break;
    case Op::Mirror:
      items = value(expr[0]).items();
      for (Value& row : items) row = Value::of(backwards(row));
      break;
    default: throw unfollowed(expr);
  }
  return Value::of(std::move(items));
}

/// The operations that make a number of a list.
Number Executor::gathered(const Expr& expr) {
  if (expr.is(Op::HasKey) && expr[0].type.is_set()) return algebra_.has(value(expr[0]), value(expr[1]));
  if (expr[0].type.is_keyed() && !expr.is(Op::Length)) throw Unsupported{"a set or a dict"};
  const Value first = value(expr[0]);
  const Value second = expr.operands.size() > 1 ? value(expr[1]) : Value();
  Number found;
  switch (expr.op) {
    case Op::Equal: return algebra_.equal(first, second);
    case Op::NotEqual: return algebra_.negation(algebra_.equal(first, second));
    case Op::Count: return expr.operands.size() == 2 ? algebra_.count(first, second) : throw Unsupported{};
    case Op::InARow: return algebra_.in_a_row(first, second, known(expr[2]));
    case Op::CountCells:
      for (const Value& row : first.items()) found = algebra_.sum(found, algebra_.count(row, second));
      return found;
    case Op::InRange:
    case Op::In:
      if (expr[1].type.is_keyed()) throw Unsupported{};
      return algebra_.has(second, first);
    case Op::RangeLength:
    case Op::Length:
      for (const Value& item : first.possible_items()) found = algebra_.sum(found, item.is_there);
      return found;
    case Op::Sum:
      for (const Value& item : first.possible_items()) {
        if (item.is_lost) throw Unsupported{};
        found = algebra_.sum(found, algebra_.select(item.is_there, item.number, Number{0}));
      }
      return found;
    default: throw unfollowed(expr);
  }
}

/// The operations on numbers.
Number Executor::computed(const Expr& expr) {
  if (expr.operands.empty() || expr.operands.size() > 2) throw unfollowed(expr);
  const Number first = number(expr[0]);
  const Number second = expr.operands.size() > 1 ? number(expr[1]) : Number();
  if (expr.is(Op::Natural) || expr.is(Op::NonzeroStep)) {
    fault_unless(algebra_.negation(expr.is(Op::Natural) ? algebra_.less(first, {0}) : algebra_.negation(first)));
    return first;
  }
  if (expr.is(Op::Offset)) {
    const Number offset = algebra_.select(algebra_.less(first, {0}), algebra_.sum(first, second), first);
    fault_unless(algebra_.both(algebra_.less({-1}, offset), algebra_.less(offset, second)));
    return offset;
  }
  fault_unless(domain_.precondition(expr.op, first, second));
  const std::optional<Number> result = algebra_.compute(expr.op, first, second);
  // With no result, it either faults or is beyond the algebra. Neither matters where no position goes.
  fault_unless({result ? 1 : 0});
  return result.value();
}

}  // namespace zermelo::symbolic
