#include <fmt/format.h>

#include <algorithm>

#include "base/machine.hpp"
#include "base/text.hpp"
#include "lang/inference.hpp"
#include "lang/limits.hpp"

namespace zermelo::lang {
namespace {

using Kind = Expr::Kind;

/// A literal, a const that is one, or sums and differences of those.
std::optional<std::int64_t> constant_index(const Program& program, const Expr& expr) {
  if (expr.is(Kind::Number) || expr.is(Kind::Truth)) return std::clamp<std::int64_t>(expr.number, INT32_MIN, INT32_MAX);
  if (expr.binding.is(Binding::Kind::Const)) {
    return constant_index(program, program.global(expr.binding).value->body[0].exprs[0]);
  }
  if (!expr.is(Kind::Binary) || (expr.op != Op::Add && expr.op != Op::Subtract)) return std::nullopt;
  const std::optional<std::int64_t> left = constant_index(program, expr[0]);
  if (!left || !expr[1].is(Kind::Number) || std::max(*left, expr[1].number) >= INT32_MAX) return std::nullopt;
  if (std::min(*left, expr[1].number) <= INT32_MIN) return std::nullopt;
  return expr.op == Op::Add ? *left + expr[1].number : *left - expr[1].number;
}

Type list_literal(const Expr& expr) {
  Type element = kNever;
  for (const Expr& item : expr.operands) element = expect_joinable(element, item.type, item.at, "a list's elements");
  return Type::list_of(element);
}

Type slice(const Expr& expr) {
  if (!expr[0].type.is_sequence()) throw wrong_type(expr[0], "a list or text to slice");
  for (std::size_t i = 1; i < 4; ++i) expect_number(expr[i]);
  return expr[0].type;
}

}  // namespace

const Type& Inference::value(Expr& expr) {
  if (expression(expr) == kNone) {
    throw error_at(expr.at, fmt::format("'{}' gives no value", expr.text))
        .hint(changes_receiver(expr.builtin) ? "it changes the list in place: call it on a line of its own" : "");
  }
  return expr.type;
}

const Type& Inference::expression(Expr& expr) {
  if (expr.is(Kind::Comprehension)) {
    clauses(expr.operands, 1);
    expr.type = Type::list_of(value(expr[0]));
  } else if (expr.is(Kind::Conditional)) {
    for (Expr& operand : expr.operands) value(operand);
    expect_condition(expr[0]);
    expr.type = expect_joinable(expr[1].type, expr[2].type, expr.at, "the two branches");
  } else if (expr.is(Kind::And) || expr.is(Kind::Or) || expr.is(Kind::Compare)) {
    for (Expr& operand : expr.operands) value(operand);
    for (std::size_t i = 0; i < expr.comparisons.size(); ++i)
      comparison(expr.comparisons[i], expr[i], expr[i + 1], expr.at);
    if (!expr.is(Kind::Compare)) std::ranges::for_each(expr.operands, expect_condition);
    expr.type = kBool;
  } else {
    // The rest evaluate all their operands, so they give no value if one of those gives none.
    bool reached = true;
    for (Expr& operand : expr.operands) reached &= !value(operand).is_never();
    expr.type = reached ? strict(expr) : kNever;
  }
  if (is_too_large(expr.type)) throw type_too_large(expr.at);
  return expr.type;
}

Type Inference::strict(Expr& expr) {
  switch (expr.kind) {
    case Kind::Truth: return kBool;
    case Kind::Outcome: return kOutcome;
    case Kind::Text: return kText;
    case Kind::Name: return variable(expr);
    case Kind::List: return list_literal(expr);
    case Kind::Tuple: {
      Type tuple = Type::tuple_of({});
      for (const Expr& member : expr.operands) tuple.items.push_back(member.type);
      return tuple;
    }
    case Kind::Binary: return binary(expr.op, expr[0], expr[1], expr.at);
    case Kind::Not: expect_condition(expr[0]); return kBool;
    case Kind::Index: return index(expr);
    case Kind::Slice: return slice(expr);
    case Kind::Call: return expr.builtin == Builtin::None ? helper_call(expr) : builtin(expr);
    case Kind::Attribute: return attribute(expr);
    case Kind::Star: return Type::list_of(expect_sequence(expr[0]));
    default:
      std::ranges::for_each(expr.operands, expect_number);
      return expr.is(Kind::Range) ? Type::list_of(kInt) : kInt;
  }
}

Type Inference::variable(const Expr& name) const {
  if (name.binding.is(Binding::Kind::Local)) return function_.locals[static_cast<std::size_t>(name.binding.index)].type;
  return name.binding.is(Binding::Kind::Turn) ? kInt : program_.global(name.binding).type;
}

Type Inference::binary(Op op, const Expr& left, const Expr& right, const Location& at) {
  const Type& a = left.type;
  const Type& b = right.type;
  if (a.is_number() && b.is_number()) {
    return a == kBool && b == kBool && (op == Op::And || op == Op::Or || op == Op::Xor) ? kBool : kInt;
  }
  if (op == Op::Add && a.is_sequence() && a.kind == b.kind) return expect_joinable(a, b, at, "the two lists");
  if (op == Op::Multiply && a.is_sequence() && b.is_number()) return a;
  if (op == Op::Multiply && a.is_number() && b.is_sequence()) return b;
  const char* hint = op != Op::Add                ? ""
                     : a.is_text() || b.is_text() ? "str(x) makes text of a number"
                     : a.is_list()                ? "to add one element, write xs + [x]"
                                                  : "";
  throw error_at(at, fmt::format("'{}' does not work on {} and {}", symbol_of(op), type_text(a), type_text(b)))
      .hint(hint);
}

void Inference::comparison(Op op, const Expr& left, const Expr& right, const Location& at) {
  const bool membership = op == Op::In || op == Op::NotIn;
  expect_joinable(left.type, membership ? expect_sequence(right) : right.type, at, "the compared values");
}

Type Inference::index(Expr& expr) const {
  const Type& container = expr[0].type;
  expect_number(expr[1]);
  if (container.is_sequence()) return *element_of(container);
  if (!container.is_tuple()) throw wrong_type(expr[0], "a list, text or a tuple to index");
  const std::optional<std::int64_t> member = constant_index(program_, expr[1]);
  if (!member) throw error_at(expr[1].at, "a tuple's index must be a constant").hint("use a list: [a, b][i]");
  const std::int64_t size = std::ssize(container.items);
  if (*member < -size || *member >= size) {
    throw error_at(expr[1].at, fmt::format("index {} is out of range for {}", *member, type_text(container)));
  }
  expr.number = *member < 0 ? *member + size : *member;
  return container.items[static_cast<std::size_t>(expr.number)];
}

/// Leaves in `number` the member of the object's representation, or for a position's field, its index.
Type Inference::attribute(Expr& expr) const {
  std::vector<std::pair<std::string, Type>> members;
  if (expr[0].type == kMove) {
    members.emplace_back("", kInt);
    for (const MoveVariable& variable : program_.move_variables) members.emplace_back(variable.name, variable.type);
    members.insert(members.end(), {{"name", kText}, {"part", kInt}, {"points", kInt}, {"after", kPosition}});
  } else if (expr[0].type == kPosition) {
    for (const Global& field : program_.fields) members.emplace_back(field.name, field.type);
    members.emplace_back("turn", kInt);
  } else {
    throw error_at(expr.at, fmt::format("{} has no attribute '{}'", type_text(expr[0].type), expr.text))
        .hint(find_method(expr.text) != nullptr ? "it is a method: add ( )" : "");
  }
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const auto& member : members) names.push_back(member.first);
  const auto found = std::find(names.rbegin(), names.rend(), expr.text);
  if (found == names.rend()) {
    throw error_at(expr.at, fmt::format("no {} of this game has '{}'", type_text(expr[0].type), expr.text))
        .hint(suggest(expr.text, names));
  }
  expr.number = names.rend() - found - 1;
  Type type = members[static_cast<std::size_t>(expr.number)].second;
  if (expr[0].type == kPosition || found - names.rbegin() < 4) return type;
  for (const auto& [name, other] : members) {
    if (name == expr.text) type = expect_joinable(type, other, expr.at, "the moves' variables of this name");
  }
  return type;
}

Type Inference::helper_call(Expr& call) {
  std::vector<Type> arguments;
  for (const Expr& argument : call.operands) arguments.push_back(argument.type);
  int count = 0;
  for (std::size_t i = 0; i < program_.versions.size(); ++i) {
    const HelperVersion& version = program_.versions[i];
    if (version.helper != call.binding.index) continue;
    ++count;
    call.version = static_cast<int>(i);
    if (version.arguments == arguments) return version.function.result;
  }
  if (count >= kMostHelperVersions) {
    throw error_at(call.at, fmt::format("'{}' is called with over {} different types", call.text, count));
  }
  call.version = static_cast<int>(program_.versions.size());
  program_.versions.push_back(
      {call.binding.index, arguments, program_.helpers[static_cast<std::size_t>(call.binding.index)]});
  Function& callee = program_.versions.back().function;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    callee.locals[i].type =
        expect_joinable(callee.locals[i].type, arguments[i], call[i].at, "the declared and given argument");
  }
  changed_ = true;
  if (stack_is_low()) throw error_at(call.at, "helpers call each other too deeply", ErrorKind::Limit);
  try {
    Inference(program_, callee, changed_).run();
  } catch (Error& error) {
    if (!callee.recursive || callee.name != function_.name) {
      error.note("note", fmt::format("in the call of '{}' on line {}", call.text, call.at.line));
    }
    throw;
  }
  return callee.result;
}

}  // namespace zermelo::lang
