#include "ir/expr.hpp"

#include <algorithm>

namespace zermelo::ir {
namespace {

template <class Key>
std::strong_ordering order_by(const Type& a, const Type& b, Key key) {
  if (const std::strong_ordering order = key(a) <=> key(b); std::is_neq(order)) return order;
  return std::lexicographical_compare_three_way(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(),
                                                [&](const Type& x, const Type& y) { return order_by(x, y, key); });
}

/// Ints, bools and outcomes are all one word, and a tuple of any length is a list. A game's value is a word too, but
/// not the same one as the int that it may equal.
std::strong_ordering order_as_held(const Type& a, const Type& b) {
  return order_by(a, b, [](const Type& type) {
    return std::pair(type.is_scalar() && type != lang::kValue ? Type::Kind::Int : type.kind, type.container());
  });
}

std::strong_ordering order_as_printed(const Type& a, const Type& b) {
  return order_by(a, b, [](const Type& type) { return std::pair(type.kind, type.flavour); });
}

bool is_held_alike(const Type& a, const Type& b) { return std::is_eq(order_as_held(a, b)); }

Effect own_effect(const Expr& expr) {
  const Effect effect = info_of(expr.op).effect;
  if (!expr.checked && effect != Effect::Acts) return Effect::None;
  const bool divides_safely =
      (expr.is(Op::Divide) || expr.is(Op::Modulo)) && expr[1].is_number() && expr[1].number() > 0;
  return divides_safely ? Effect::None : effect;
}

bool is_plain_tuple(const Type& type) {
  return type.is_scalar() || (type.is_tuple() && std::ranges::all_of(type.items, is_plain_tuple));
}

}  // namespace

std::strong_ordering Expr::operator<=>(const Expr& other) const {
  if (op != other.op) return op <=> other.op;
  if (id != other.id) return id <=> other.id;
  if (const std::strong_ordering order = order_as_held(type, other.type); std::is_neq(order)) return order;
  if (op == Op::Constant) return value <=> other.value;
  if (op == Op::Format || op == Op::Consult) {  // these tell True from 1
    const std::strong_ordering order = order_as_printed(operands[0].type, other[0].type);
    if (std::is_neq(order)) return order;
  }
  return std::lexicographical_compare_three_way(operands.begin(), operands.end(), other.operands.begin(),
                                                other.operands.end());
}

Expr constant(Datum value, Type type) { return {.type = std::move(type), .value = std::move(value)}; }

Expr make(Op op, Type type, std::vector<Expr> operands, const Location& at, int id) {
  return folded({op, std::move(type), std::move(operands), at, id});
}

Expr member(Expr tuple, std::size_t index) {
  Type type = tuple.type.items[index];
  return make(Op::Member, std::move(type), {std::move(tuple)}, {}, static_cast<int>(index));
}

Expr item(Expr sequence, Expr index, const Location& at) {
  Type type = sequence.type.is_text() ? kText : sequence.type.element();
  return make(Op::Index, std::move(type), {std::move(sequence), std::move(index)}, at);
}

Expr steps(Expr first, Expr stop) {
  return make(Op::Steps, Type::list_of(kInt), {std::move(first), std::move(stop), number(1)});
}

Expr converted(Expr value, const Type& type) {
  if (is_held_alike(value.type, type)) return value;
  if (!type.is_set() || !is_held_alike(Type::list_of(type.element()), value.type))
    return {Op::Convert, type, {std::move(value)}};
  if (value.is(Op::Constant)) return constant(set_of(value.value.items()), type);
  const bool is_a_set_already = value.is(Op::List) && value.operands.size() == 1;
  return {is_a_set_already ? Op::Items : Op::Convert, type, {std::move(value)}};
}

bool can_be_constant(const Type& type) {
  if (type.is_dict() || type.container() == Type::Flavour::Deque) return false;
  return type.is_text() || (type.is_list() ? can_be_constant(type.element()) : is_plain_tuple(type));
}

bool is_comparison(Op op) {
  return op == Op::Equal || op == Op::NotEqual || op == Op::Less || op == Op::LessEqual || op == Op::Greater ||
         op == Op::GreaterEqual;
}

Op opposite_of(Op comparison) {
  switch (comparison) {
    case Op::Equal: return Op::NotEqual;
    case Op::NotEqual: return Op::Equal;
    case Op::Less: return Op::GreaterEqual;
    case Op::LessEqual: return Op::Greater;
    case Op::Greater: return Op::LessEqual;
    default: return Op::Less;
  }
}

const Expr* multiple_under_root(const Expr& expr) {
  if (!expr.is(Op::Isqrt)) return nullptr;
  const Expr& square = expr[0].is(Op::Natural) ? expr[0][0] : expr[0];
  const bool is_such = square.is(Op::Multiply) && square[0].is(Op::Multiply) && square[0][0].is_number() &&
                       square[0][0].number() > 0 && square[0][1] == square[1];
  return is_such ? &square[0] : nullptr;
}

Effect effect_of(const Expr& expr) {
  Effect effect = own_effect(expr);
  for (const Expr& operand : expr.operands) effect = std::max(effect, effect_of(operand));
  return effect;
}

std::size_t size_of(const Expr& expr) {
  std::size_t size = 1;
  for (const Expr& operand : expr.operands) size += size_of(operand);
  return size;
}

void walk(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) walk(operand, visit);
}

bool any_within(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  return test(expr) || std::ranges::any_of(expr.operands, [&](const Expr& inner) { return any_within(inner, test); });
}

bool mentions(const Expr& expr, Op op) {
  return any_within(expr, [&](const Expr& inner) { return inner.is(op); });
}

bool mentions(const Expr& expr, Op op, int id) {
  return any_within(expr, [&](const Expr& inner) { return inner.is(op, id); });
}

Expr rewritten(const Expr& expr, const Rewriter& rewrite) {
  Expr copy{expr.op, expr.type, {}, expr.at, expr.id, expr.value, expr.checked, expr.last_use};
  copy.operands.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) copy.operands.push_back(rewritten(operand, rewrite));
  return folded(rewrite(std::move(copy)));
}

Expr substituted(const Expr& expr, const Expr& old, const Expr& fresh) {
  return rewritten(expr, [&](const Expr& inner) { return inner == old ? fresh : inner; });
}

const Expr& root_of(const Expr& place) {
  return place.is(Op::Index) || place.is(Op::Member) || place.is(Op::Lookup) ? root_of(place[0]) : place;
}

}  // namespace zermelo::ir
