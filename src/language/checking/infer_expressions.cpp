#include <fmt/format.h>

#include <algorithm>

#include "base/platform/machine.hpp"
#include "base/text.hpp"
#include "language/arguments.hpp"
#include "language/checking/inference.hpp"
#include "language/checking/inlining.hpp"
#include "language/checking/logic.hpp"
#include "language/library.hpp"
#include "language/limits.hpp"
#include "language/nodes.hpp"
#include "language/writes.hpp"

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
  const Type& whole = expr[0].type;
  const bool is_tuple = whole.is_tuple() && element_of(whole);
  if (!whole.is_text() && !whole.is_plain_list() && !is_tuple) throw wrong_type(expr[0], "a list or text to slice");
  for (std::size_t i = 1; i < 4; ++i) expect_number(expr[i]);
  return is_tuple ? Type::list_of(*element_of(whole), Type::Flavour::Tuple) : whole;
}

}  // namespace

const Type& Inference::value(Expr& expr) {
  if (expression(expr) == kNone) {
    throw error_at(expr.at, fmt::format("'{}' gives no value", expr.text))
        .hint(changes_receiver(expr.builtin) || !writes_of(expr).is_empty()
                  ? "it changes the list in place: call it on a line of its own"
                  : "");
  }
  return expr.type;
}

const Type& Inference::expression(Expr& expr) {
  if (expr.is(Kind::Comprehension)) {
    clauses(expr.operands, 1);
    expr.type = Type::list_of(value(expr[0]));
  } else if (expr.is(Kind::Block)) {
    block(expr.body);
    expr.type = expr.operands.empty() ? kNone : expression(expr[0]);
  } else if (expr.is(Kind::Invalid)) {
    expr.type = kNever;
  } else if (expr.is(Kind::Conditional)) {
    for (Expr& operand : expr.operands) value(operand);
    expect_condition(expr[0]);
    expr.type = expect_joinable(expr[1].type, expr[2].type, expr.at, "the two branches");
  } else if (expr.is(Kind::And) || expr.is(Kind::Or) || expr.is(Kind::Compare)) {
    for (Expr& operand : expr.operands) value(operand);
    if (inline_operator(expr)) return expression(expr);
    for (std::size_t i = 0; i < expr.comparisons.size(); ++i)
      comparison(expr.comparisons[i], expr[i], expr[i + 1], expr.at);
    if (!expr.is(Kind::Compare)) std::ranges::for_each(expr.operands, expect_condition);
    expr.type = expr.is(Kind::Compare) ? kBool : type_of_logic(expr);
  } else {
    // The rest evaluate all their operands, so they give no value if one of those gives none.
    bool reached = true;
    for (Expr& operand : expr.operands) {
      if (expr.calls(Builtin::Print) && operand.keyword.empty()) print_each_branch(operand);
      if (operand.is(Kind::Lambda)) operand.type = kNone;  // it is typed where it is called
      reached &= operand.is(Kind::Lambda) || !value(operand).is_never();
    }
    if (reached && (inline_call(expr) || inline_operator(expr))) return expression(expr);
    expr.type = reached ? strict(expr) : kNever;
  }
  if (is_too_large(expr.type)) throw type_too_large(expr.at);
  return expr.type;
}

/// `print(n if ok else "NO")` has no one type, so its branches become text.
void Inference::print_each_branch(Expr& printed) {
  if (!printed.is(Kind::Conditional)) return;
  value(printed[0]);
  for (const std::size_t branch : {1U, 2U}) {
    print_each_branch(printed[branch]);
    value(printed[branch]);
  }
  if (join(printed[1].type, printed[2].type)) return;
  for (const std::size_t branch : {1U, 2U})
    printed[branch] = builtin_node(Builtin::Str, printed.at, listed(std::move(printed[branch])));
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

/// If no definition in the library fits, the call is left to the C++ built-in of that name.
bool Inference::inline_call(Expr& call) {
  if (!call.binding.is(Binding::Kind::Library)) return false;
  if (inline_library_call(program_, function_, call)) return true;
  std::vector<std::string> types;
  for (const Expr& argument : call.operands)
    types.push_back(argument.is(Kind::Lambda) ? "a function" : type_text(argument.type));
  const bool is_plain = std::ranges::count(call.operands, Kind::Lambda, &Expr::kind) == 0;
  if (call.builtin == Builtin::None || !is_plain) {
    if (call.text.starts_with('_')) types.resize(1);
    throw error_at(call.at, fmt::format("'{}' does not work on {}", shown_name(call), zermelo::join(types, " and ")))
        .hint(call.text == "next" ? "it takes a generator expression, or what iter() gives" : "");
  }
  check_arguments(call, signature_of(call.builtin));
  call.binding = {};
  return false;
}

Type Inference::index(Expr& expr) {
  const Type& container = expr[0].type;
  if (container.is_dict()) return lookup(expr);
  if (expr.operands.size() > 2) throw wrong_type(expr[0], "a dict");
  if (expr[1].is(Kind::Tuple))
    throw wrong_type(expr[1], "a number").hint(list_depth(container) > 1 ? "a grid is indexed as board[r][c]" : "");
  expect_number(expr[1]);
  const std::optional<Type> element = container.is_set() ? std::nullopt : element_of(container);
  if (container.is_sequence() && element) return *element;
  if (!container.is_tuple()) throw wrong_type(expr[0], "a list, text, a tuple or a dict to index");
  const std::optional<std::int64_t> member = constant_index(program_, expr[1]);
  expr.number = -1;
  if (!member && element) return *element;
  if (!member) throw error_at(expr[1].at, "this tuple's members have different types, so its index must be a constant");
  const std::int64_t size = std::ssize(container.items);
  if (*member < -size || *member >= size) {
    throw error_at(expr[1].at, fmt::format("index {} is out of range for {}", *member, type_text(container)));
  }
  expr.number = *member < 0 ? *member + size : *member;
  return container.items[static_cast<std::size_t>(expr.number)];
}

/// Reading a defaultdict adds the key, as in Python, unless that would change only a copy.
Type Inference::lookup(Expr& expr) {
  const Type& dict = expr[0].type;
  const Type key = expect_joinable(dict.key(), expr[1].type, expr[1].at, "the dict's keys and this value");
  expect_ordered(key, expr[1].at);
  const bool has_default = expr.operands.size() > 2;
  Type mapped = has_default ? expect_joinable(dict.mapped(), expr[2].type, expr[2].at, "the dict's values and this one")
                            : dict.mapped();
  const Expr* root = root_of(expr);
  const Local* local = root != nullptr && root->binding.is(Binding::Kind::Local) ? &function_.local(*root) : nullptr;
  const bool is_own = local != nullptr && !local->scoped && !local->is_loop_variable &&
                      (root->binding.index >= function_.arity || local->is_captured);
  if (has_default && root == nullptr)
    throw error_at(expr.at, "'setdefault' changes a dict, so that must be in a variable");
  expr[0].is_changed = has_default || (is_own && dict.is(Type::Flavour::DefaultDict));
  if (expr[0].is_changed) widen(expr[0], dict_type(key, mapped, dict.flavour));
  return mapped;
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
        .hint(find_method(expr.text) != nullptr || std::ranges::count(library_names(), "." + expr.text) > 0
                  ? "it is a method: add ( )"
                  : "");
  }
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const auto& member : members) names.push_back(member.first);
  const auto found = std::find(names.rbegin(), names.rend(), expr.text);
  if (found == names.rend()) {
    if (program_.errors.has_unread_lines) return kNever;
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
  call.version = version_for(call);
  const Function& callee = program_.callee(call);
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Local parameter = callee.locals[i];
    if (!parameter.is_given_back()) continue;
    call[i].is_changed = parameter.is_changed;
    call[i].is_rebound = parameter.is_rebound;
    widen(call[i], parameter.type);
  }
  return callee.result;
}

int Inference::version_for(const Expr& call) {
  std::vector<Type> arguments;
  for (const Expr& argument : call.operands) arguments.push_back(argument.type);
  int count = 0;
  for (std::size_t i = 0; i < program_.versions.size(); ++i) {
    const HelperVersion& version = program_.versions[i];
    if (version.helper != call.binding.index) continue;
    ++count;
    if (version.arguments == arguments) return static_cast<int>(i);
  }
  if (count >= kMostHelperVersions) {
    throw error_at(call.at, fmt::format("'{}' is called with over {} different types", call.text, count));
  }
  Function callee = program_.helper(call.binding);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    callee.locals[i].type =
        expect_joinable(callee.locals[i].type, arguments[i], call[i].at, "the declared and given argument");
  }
  if (stack_is_low()) throw error_at(call.at, "helpers call each other too deeply", ErrorKind::Limit);
  const auto version = static_cast<int>(program_.versions.size());
  program_.versions.push_back({call.binding.index, arguments, std::move(callee)});
  changed_ = true;
  Inference(program_, program_.versions.back().function, changed_).run();
  return version;
}

}  // namespace zermelo::lang
