// Sets, dicts, and the conversions between collections.
#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

/// Things are compared in whatever form they are held. But a collection that is always empty has no form to compare,
/// and an int must become a game value to meet one.
Expr comparable(Expr value, const Type& type) {
  const bool needs_form = lang::mentions(value.type, Type::Kind::Never) || lang::mentions(type, Type::Kind::Value);
  return needs_form ? ir::converted(std::move(value), type) : value;
}

Expr with_room_for(Expr keyed, const Type& key) {
  if (!lang::mentions(keyed.type.key(), Type::Kind::Never) && !lang::mentions(key, Type::Kind::Value)) return keyed;
  Type type = keyed.type;
  (type.is_dict() ? type.items[0].items[0] : type.items[0]) = common_type(type.key(), key);
  return ir::converted(std::move(keyed), type);
}

/// The widest flavour of each collection that is held in the same way.
Type as_held(Type type) {
  for (Type& item : type.items) item = as_held(item);
  if (type.is_list()) type.flavour = type.is_plain_list() ? Type::Flavour::Tuple : type.container();
  return type;
}

}  // namespace

Type common_type(const Type& a, const Type& b) {
  const std::optional<Type> both = lang::join(a, b);
  return both ? *both : lang::join(as_held(a), as_held(b)).value();
}

Expr as_key(Expr key, const Type& keyed) {
  const Type both = lang::join(key.type, keyed.key()).value_or(keyed.key());
  // Tuples of two fixed lengths can be compared only as tuples of any length.
  if (lang::mentions_variable_tuple(both) && both != keyed.key()) return ir::converted(std::move(key), both);
  return comparable(std::move(key), both);
}

Expr conversion(Scope& scope, const Node& call) {
  if (call.calls(lang::Builtin::WithFallback)) return ir::make(Op::WithFallback, call.type, {value(scope, call[0])});
  if (call[0].is(Node::Kind::Comprehension) || is_range(call[0])) return collected(scope, call[0], call.type);
  Expr source = value(scope, call[0]);
  if (source.type.is_set() && call.type.is_set()) return source;
  return ir::converted(as_list(scope, std::move(source), call.type.element()), call.type);
}

Expr has_key(Scope& scope, Expr keyed, Expr key) {
  if (ir::can_fault(key) && ir::can_fault(keyed)) key = scope.let(std::move(key));
  keyed = with_room_for(std::move(keyed), key.type);
  key = as_key(std::move(key), keyed.type);
  return ir::compared(Op::HasKey, std::move(keyed), std::move(key));
}

Expr looked_up(const Node& index, Expr dict, Expr key) {
  dict = with_room_for(std::move(dict), key.type);
  key = as_key(std::move(key), dict.type);
  const Op op = index[0].type.is(Type::Flavour::Dict) ? Op::Lookup : Op::LookupOr;
  return ir::make(op, index.type, {std::move(dict), std::move(key)}, index.at);
}

Expr set_operation(lang::Op op, Expr left, Expr right, const Type& type) {
  const Op operation = op == lang::Op::Or    ? Op::Union
                       : op == lang::Op::And ? Op::Intersection
                       : op == lang::Op::Xor ? Op::EitherAlone
                                             : Op::Difference;
  return ir::make(operation, type, {comparable(std::move(left), type), comparable(std::move(right), type)});
}

Expr includes(Scope& scope, lang::Op op, Expr left, Expr right) {
  const Type both = common_type(left.type, right.type);
  left = scope.let(std::move(left));
  right = scope.let(std::move(right));
  if (op == lang::Op::Greater || op == lang::Op::GreaterEqual) std::swap(left, right);
  const Op by_size = op == lang::Op::Less || op == lang::Op::Greater ? Op::Less : Op::LessEqual;
  const Expr left_over = ir::length(set_operation(lang::Op::Subtract, left, right, both));
  return ir::make(
      Op::And, kBool,
      {ir::compared(by_size, ir::length(left), ir::length(right)), ir::compared(Op::Equal, left_over, ir::number(0))});
}

}  // namespace zermelo::lower
