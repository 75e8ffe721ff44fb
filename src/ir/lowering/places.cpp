// Everything that writes to a variable.
#include "ir/lowering/scope.hpp"
#include "language/arguments.hpp"

namespace zermelo::lower {
namespace {

void assign_variable(Scope& scope, const Node& name, Expr value) {
  if (name.binding.is(lang::Binding::Kind::Discard)) return scope.evaluate(std::move(value));
  if (!name.binding.is(lang::Binding::Kind::Local)) return scope.assign(place_of(scope, name), std::move(value));
  scope.assign(scope.locals[static_cast<std::size_t>(name.binding.index)], std::move(value));
  if (const auto flag = scope.is_set.find(name.binding.index); flag != scope.is_set.end())
    scope.assign(flag->second, ir::truth(true));
}

void alias(Scope& scope, std::size_t local, Expr value) {
  const lang::Local& variable = scope.source.locals[local];
  value = ir::converted(std::move(value), variable.type);
  Expr& name = scope.locals[local] = value.is(Op::Field) ? scope.copy(std::move(value)) : scope.let(std::move(value));
  if (name.is(Op::Local) && scope.function().variables[static_cast<std::size_t>(name.id)].name.empty())
    scope.function().variables[static_cast<std::size_t>(name.id)].name = variable.name;
  if (name.type.is_scalar()) name.type = variable.type;
}

void assign_slice(Scope& scope, const Node& target, Expr value) {
  const bool is_deletion = target.number == 1;
  Expr items = ir::taken(scope.let(as_list(scope, std::move(value), target.type.element())));
  const Expr list = place_of(scope, target[0]);
  std::vector<Expr> exprs = slice_arguments(target, operands(scope, target, 1));
  exprs.insert(exprs.begin(), list);
  if (!is_deletion) exprs.push_back(std::move(items));
  scope.edit(is_deletion ? ir::Edit::DeleteSlice : ir::Edit::AssignSlice, std::move(exprs), target.at);
}

/// `first, *rest = value`.
void bind_with_star(Scope& scope, const Node& pattern, Expr value, bool by_loop) {
  if (value.type.is_never()) return scope.evaluate(std::move(value));
  const Type element = *lang::element_of(value.type);
  const Expr items = scope.let(as_list(scope, std::move(value), element));
  const std::int64_t others = std::ssize(pattern.operands) - 1;
  const Expr count = scope.let(ir::length(items));
  scope.check(ir::compared(Op::GreaterEqual, count, ir::number(others)), zr::Fault::TooFewToUnpack, pattern.at,
              {count, ir::number(others)});
  Expr next = ir::number(0);
  for (const Node& target : pattern.operands) {
    const bool is_star = target.is(Node::Kind::Star);
    const Expr end = ir::safe_arithmetic(
        Op::Add, next, is_star ? ir::safe_arithmetic(Op::Subtract, count, ir::number(others)) : ir::number(1));
    bind(scope, is_star ? target[0] : target,
         is_star ? ir::make(Op::Slice, Type::list_of(element), {items, next, end})
                 : ir::unchecked(ir::item(items, next)),
         by_loop);
    next = end;
  }
}

}  // namespace

bool is_alias(const lang::Local& variable) {
  return !variable.assigned && !variable.may_be_unset && (variable.scoped || !variable.read_outside_loop);
}

void bind(Scope& scope, const Node& target, Expr value, bool by_loop) {
  const auto local = static_cast<std::size_t>(target.binding.index);
  if (lang::has_star(target)) {
    bind_with_star(scope, target, std::move(value), by_loop);
  } else if (target.is_pattern()) {
    std::vector<Expr> members = unpacked(scope, std::move(value), target.operands.size(), target.at);
    for (std::size_t i = 0; i < members.size(); ++i) bind(scope, target[i], std::move(members[i]), by_loop);
  } else if (by_loop && target.binding.is(lang::Binding::Kind::Local) &&
             (scope.in_header || is_alias(scope.source.locals[local]))) {
    alias(scope, local, std::move(value));
  } else if (target.is(Node::Kind::Name)) {
    assign_variable(scope, target, with_length_of(scope, target.type, std::move(value), target.at));
  } else if (target.is(Node::Kind::Index) && target[0].type.is_dict() && !target[1].type.is_never()) {
    const Expr dict = place_of(scope, target[0]);
    put(scope, dict, lower::value(scope, target[1]), std::move(value));
  } else if (target.type.is_never()) {
    scope.evaluate(lower::value(scope, target));
  } else if (target.is(Node::Kind::Index)) {
    const Expr place = place_of(scope, target);
    scope.assign(place, with_length_of(scope, place.type, std::move(value), target.at));
  } else {
    assign_slice(scope, target, std::move(value));
  }
}

Expr with_length_of(Scope& scope, const Type& type, Expr value, const lang::Location& at) {
  if (!type.is_tuple() || !value.type.is_list()) return value;
  Expr whole = scope.let(std::move(value));
  const Expr wanted = ir::number(std::ssize(type.items));
  scope.check(ir::compared(Op::Equal, ir::length(whole), wanted), zr::Fault::Unpack, at, {ir::length(whole), wanted});
  return whole;
}

std::vector<Expr> unpacked(Scope& scope, Expr value, std::size_t count, const lang::Location& at) {
  std::vector<Expr> members;
  if (value.is(Op::Tuple)) {
    for (Expr& member : value.operands) members.push_back(member.last_use ? member : scope.let(std::move(member)));
    return members;
  }
  const bool is_used_up = value.last_use;
  const Expr whole = scope.let(value.type.is_dict() ? as_sequence(scope, std::move(value)) : std::move(value));
  if (whole.type.is_sequence()) {
    const Expr wanted = ir::number(static_cast<std::int64_t>(count));
    scope.check(ir::compared(Op::Equal, ir::length(whole), wanted), zr::Fault::Unpack, at, {ir::length(whole), wanted});
  }
  for (std::size_t i = 0; i < count; ++i) {
    members.push_back(whole.type.is_never() ? whole
                      : whole.type.is_tuple()
                          ? ir::member(is_used_up ? ir::taken(whole) : whole, i)
                          : ir::unchecked(ir::item(whole, ir::number(static_cast<std::int64_t>(i)))));
  }
  return members;
}

Expr place_of(Scope& scope, const Node& node) {
  if (node.is(Node::Kind::Name)) return value(scope, node);
  Expr whole = place_of(scope, node[0]);
  if (whole.type.is_tuple()) return ir::member(std::move(whole), static_cast<std::size_t>(node.number));
  Expr key = scope.copy(value(scope, node[1]));
  if (!whole.type.is_dict()) return ir::item(std::move(whole), std::move(key), node.at);
  key = scope.let(as_key(std::move(key), whole.type));
  if (node.operands.size() > 2) {
    scope.edit(ir::Edit::Ensure, {whole, key, scope.copy(ir::converted(value(scope, node[2]), whole.type.mapped()))});
  } else if (node[0].type.is(Type::Flavour::DefaultDict)) {
    scope.edit(ir::Edit::Ensure, {whole, key});
  }
  const Type mapped = whole.type.mapped();
  if (whole.type.key().is_never())
    return looked_up(node, std::move(whole), std::move(key));  // it is empty, so this faults
  return ir::make(Op::Lookup, mapped, {std::move(whole), std::move(key)}, node.at);
}

void put(Scope& scope, const Expr& dict, Expr key, Expr value) {
  const Type& pair = dict.type.element();
  scope.append(
      dict, ir::make(Op::Tuple, pair,
                     {ir::converted(std::move(key), pair.items[0]), ir::converted(std::move(value), pair.items[1])}));
}

void extend(Scope& scope, const Expr& list, Expr more, const Node& target, const Node& source) {
  if (list.type.is_list()) more = as_list(scope, std::move(more), list.type.element());
  const lang::Binding root = lang::root_of(target)->binding;
  const bool may_overlap = lang::any_within(source, [&](const Node& node) { return node.binding == root; });
  scope.edit(ir::Edit::Extend, {list, may_overlap ? scope.copy(std::move(more)) : std::move(more)});
}

Expr change_list(Scope& scope, const Node& call) {
  using lang::Builtin;
  const Type& element = call[0].type.element();
  const bool is_variable = lang::root_of(call[0]) != nullptr;
  const Expr list = is_variable ? place_of(scope, call[0]) : scope.declare(call[0].type, value(scope, call[0]));
  std::vector<Expr> arguments = operands(scope, call, 1);
  const auto edit = [&](ir::Edit kind, std::vector<Expr> exprs) {
    exprs.insert(exprs.begin(), list);
    scope.edit(kind, std::move(exprs), call.at);
  };
  if (call.calls(Builtin::Pop)) {
    const Expr index = arguments.empty() ? ir::number(-1) : scope.copy(std::move(arguments[0]));
    Expr popped = scope.copy(ir::item(list, index, call.at));
    edit(ir::Edit::Erase, {index});
    return ir::taken(std::move(popped));
  }
  const auto item = [&](std::size_t index) { return ir::converted(std::move(arguments[index]), element); };
  // A temporary is not widened to hold what is added to it, and the change is lost with it anyway.
  switch (is_variable ? call.builtin : Builtin::None) {
    case Builtin::Discard: edit(ir::Edit::Discard, {as_key(std::move(arguments[0]), list.type)}); break;
    case Builtin::Add:
    case Builtin::Append: edit(ir::Edit::Append, {item(0)}); break;
    case Builtin::Extend: extend(scope, list, std::move(arguments[0]), call[0], call[1]); break;
    case Builtin::Insert: edit(ir::Edit::Insert, {std::move(arguments[0]), item(1)}); break;
    case Builtin::Remove: edit(ir::Edit::Remove, {item(0)}); break;
    case Builtin::Replace: edit(ir::Edit::Replace, {item(0), item(1)}); break;
    case Builtin::Reverse: edit(ir::Edit::Reverse, {}); break;
    case Builtin::Sort: edit(ir::Edit::Sort, {arguments.empty() ? ir::truth(false) : arguments[0]}); break;
    default:
      for (Expr& argument : arguments) scope.evaluate(std::move(argument));
  }
  return ir::constant(0, lang::kNone);
}

}  // namespace zermelo::lower
