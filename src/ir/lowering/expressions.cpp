#include <algorithm>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

using lang::Binding;
using NodeKind = Node::Kind;

Op op_of(lang::Op op) {
  switch (op) {
    case lang::Op::Add: return Op::Add;
    case lang::Op::Subtract: return Op::Subtract;
    case lang::Op::Multiply: return Op::Multiply;
    case lang::Op::Divide: return Op::Divide;
    case lang::Op::Modulo: return Op::Modulo;
    case lang::Op::Power: return Op::Power;
    case lang::Op::And: return Op::BitAnd;
    case lang::Op::Or: return Op::BitOr;
    case lang::Op::Xor: return Op::BitXor;
    case lang::Op::ShiftLeft: return Op::ShiftLeft;
    case lang::Op::ShiftRight: return Op::ShiftRight;
    case lang::Op::Equal: return Op::Equal;
    case lang::Op::NotEqual: return Op::NotEqual;
    case lang::Op::Less: return Op::Less;
    case lang::Op::LessEqual: return Op::LessEqual;
    case lang::Op::Greater: return Op::Greater;
    default: return Op::GreaterEqual;
  }
}

Expr variable(Scope& scope, const Node& name) {
  const int id = name.binding.index;
  const auto index = static_cast<std::size_t>(id);
  if (name.binding.is(Binding::Kind::Turn)) return scope.turn;
  if (name.binding.is(Binding::Kind::Field)) return scope.fields[index];
  if (name.binding.is(Binding::Kind::Local)) {
    if (name.may_be_unset) {
      scope.add({.kind = ir::Stmt::Kind::Check,
                 .exprs = {scope.is_set.at(id)},
                 .at = name.at,
                 .fault = zr::Fault::Unset,
                 .name = name.text});
    }
    return scope.locals[index];
  }
  Context& context = scope.context;
  const bool is_param = name.binding.is(Binding::Kind::Param);
  if (const std::optional<Datum>& known = (is_param ? context.known.params : context.known.consts)[index])
    return ir::constant(*known, name.type);
  // A dict's fallback is lost on its way from the program.
  const bool is_given = is_param || (context.is_fragment && !lang::mentions(name.type, Type::Flavour::Dict));
  if (!is_given) context.program.consts[index].function = context.helper(*context.source.consts[index].value);
  return ir::named(is_param ? Op::Param : Op::Const, id, name.type);
}

/// An expression that is evaluated only on some paths, with the statements that it needs.
struct Branch {
  Branch(Scope& scope, const std::function<Expr()>& lower) {
    before = scope.nested([&] { result = lower(); });
  }
  void assign_to(Scope& scope, const Expr& variable) {
    scope.add(std::move(before));
    scope.assign(variable, std::move(result));
  }

  Expr result;
  ir::Block before;
};

/// `op` is And or Or.
Expr short_circuit(Scope& scope, Op op, Expr first, Branch second) {
  if (second.before.empty()) return ir::make(op, kBool, {std::move(first), std::move(second.result)});
  Expr result = scope.declare(kBool, std::move(first));
  scope.when(op == Op::And ? result : ir::negation(result), [&] { second.assign_to(scope, result); });
  return result;
}

Expr conditional(Scope& scope, const Node& node) {
  Expr test = condition(scope, node[0]);
  Branch yes(scope, [&] { return ir::converted(value(scope, node[1]), node.type); });
  Branch no(scope, [&] { return ir::converted(value(scope, node[2]), node.type); });
  if (yes.before.empty() && no.before.empty())
    return ir::make(Op::Select, node.type, {std::move(test), std::move(yes.result), std::move(no.result)});
  const Expr result = scope.declare(node.type);
  scope.when(
      std::move(test), [&] { yes.assign_to(scope, result); }, [&] { no.assign_to(scope, result); });
  return ir::taken(result);
}

Expr membership(Scope& scope, Expr wanted, Expr sequence) {
  if (ir::is_range(sequence)) return ir::compared(Op::InRange, std::move(wanted), std::move(sequence));
  if (sequence.type.is_keyed()) return has_key(scope, std::move(sequence), std::move(wanted));
  if (sequence.type.is_text()) return ir::compared(Op::InText, std::move(wanted), std::move(sequence));
  const Type element = common_type(wanted.type, *lang::element_of(sequence.type));
  if (sequence.type.is_tuple()) wanted = scope.let(std::move(wanted));
  return ir::compared(Op::In, ir::converted(std::move(wanted), element), as_list(scope, std::move(sequence), element));
}

Expr comparison(Scope& scope, lang::Op op, Expr left, Expr right) {
  if (left.type.is_never() || right.type.is_never()) {
    scope.evaluate(std::move(left));
    scope.evaluate(std::move(right));
    return ir::truth(false);
  }
  if (op == lang::Op::In) return membership(scope, std::move(left), std::move(right));
  if (op == lang::Op::NotIn) return ir::negation(membership(scope, std::move(left), std::move(right)));
  if (left.type.is_set() && op != lang::Op::Equal && op != lang::Op::NotEqual)
    return includes(scope, op, std::move(left), std::move(right));
  const Type both = common_type(left.type, right.type);
  return ir::compared(op_of(op), ir::converted(std::move(left), both), ir::converted(std::move(right), both));
}

/// `a < b < c` is `a < b and b < c`, with b evaluated once.
Expr chain(Scope& scope, const Node& node, std::size_t link, Expr left) {
  constexpr std::size_t kCheapToRepeat = 8;
  const lang::Op op = node.comparisons[link];
  const Node& next = node[link + 1];
  const bool is_last = link + 1 == node.comparisons.size();
  const bool tests_range = is_last && is_range(next) && left.type != lang::kValue && lang::is_membership(op);
  Branch right(scope, [&] {
    Expr operand = tests_range ? range(scope, next) : value(scope, next);
    const bool is_cheap =
        operand.type.is_scalar() && !ir::mentions(operand, Op::Call) && size_of(operand) <= kCheapToRepeat;
    return is_last || is_cheap ? operand : scope.let(std::move(operand));
  });
  if (!right.before.empty())
    left = is_disturbed(scope, node[link], lang::writes_of(next)) ? scope.copy(std::move(left))
                                                                  : scope.let(std::move(left));
  scope.add(std::move(right.before));
  if (is_last) return comparison(scope, op, std::move(left), std::move(right.result));
  Expr first = comparison(scope, op, std::move(left), right.result);
  return short_circuit(scope, Op::And, std::move(first),
                       {scope, [&] { return chain(scope, node, link + 1, right.result); }});
}

void add_pieces(const Node& node, std::vector<const Node*>& pieces) {
  if (!node.is(NodeKind::Binary) || node.op != lang::Op::Add || !node.type.is_sequence())
    return pieces.push_back(&node);
  add_pieces(node[0], pieces);
  add_pieces(node[1], pieces);
}

/// `a + b + c` makes one list.
Expr concatenation(Scope& scope, const Node& node) {
  std::vector<const Node*> nodes;
  add_pieces(node, nodes);
  std::vector<Expr> pieces = values(scope, nodes);
  for (Expr& piece : pieces) piece = ir::converted(std::move(piece), node.type);
  return ir::make(Op::Concatenate, node.type, std::move(pieces));
}

Expr slice(Scope& scope, const Node& node, std::vector<Expr> parts) {
  parts[0] = as_sequence(scope, std::move(parts[0]));
  if (node[3].is(NodeKind::Omitted)) {
    return ir::make(Op::Slice, node.type,
                    {std::move(parts[0]), node[1].is(NodeKind::Omitted) ? ir::number(0) : std::move(parts[1]),
                     node[2].is(NodeKind::Omitted) ? ir::number(INT64_MAX) : std::move(parts[2])});
  }
  std::vector<Expr> arguments = slice_arguments(node, {parts.begin() + 1, parts.end()});
  arguments.insert(arguments.begin(), std::move(parts[0]));
  return ir::make(Op::SteppedSlice, node.type, std::move(arguments));
}

Expr range_item(Scope& scope, const Node& node) {
  Expr whole = scope.let(range(scope, node[0]));
  return ir::make(Op::RangeItem, node.type, {std::move(whole), value(scope, node[1])}, node.at);
}

Expr indexed(Scope& scope, const Node& node) {
  if (is_range(node[0])) return range_item(scope, node);
  if (node[0].is_changed) return place_of(scope, node);
  std::vector<Expr> parts = lang::changes_what_it_reads(node)
                                ? std::vector{place_of(scope, node[0]), value(scope, node[1])}
                                : operands(scope, node);
  if (parts[0].type.is_dict()) return looked_up(node, std::move(parts[0]), std::move(parts[1]));
  if (parts[0].type.is_tuple() && node.number >= 0)
    return ir::member(std::move(parts[0]), static_cast<std::size_t>(node.number));
  return ir::item(as_sequence(scope, std::move(parts[0])), std::move(parts[1]), node.at);
}

/// An expression that evaluates all its operands.
Expr strict(Scope& scope, const Node& node) {
  if (is_range(node)) return collected(scope, node);
  if (node.is(NodeKind::Name)) return variable(scope, node);
  if (node.is(NodeKind::Call))
    return node.builtin == lang::Builtin::None ? helper_call(scope, node) : builtin(scope, node);
  if (node.is(NodeKind::Attribute)) return attribute(scope, node);
  if (node.is(NodeKind::Binary) && node.op == lang::Op::Add && node.type.is_sequence())
    return concatenation(scope, node);
  if (node.is(NodeKind::Index)) return indexed(scope, node);
  std::vector<Expr> parts = operands(scope, node);
  switch (node.kind) {
    case NodeKind::Number:
    case NodeKind::Truth:
    case NodeKind::Outcome: return ir::constant(node.number, node.type);
    case NodeKind::Text: return ir::constant(Datum::of(node.text), kText);
    case NodeKind::List:
      for (Expr& part : parts) part = ir::converted(std::move(part), node.type.element());
      return ir::make(Op::List, node.type, std::move(parts));
    case NodeKind::Tuple: return ir::make(Op::Tuple, node.type, std::move(parts));
    case NodeKind::Not: return ir::negation(truth_of(scope, std::move(parts[0])));
    case NodeKind::Unary:
      if (node.op == lang::Op::Invert) return ir::make(Op::Invert, kInt, std::move(parts));
      return ir::arithmetic(node.op == lang::Op::Negate ? Op::Subtract : Op::Add, ir::number(0), std::move(parts[0]),
                            node.at);
    case NodeKind::Binary: return binary(scope, node.op, std::move(parts[0]), std::move(parts[1]), node.type, node.at);
    case NodeKind::Slice: return slice(scope, node, std::move(parts));
    case NodeKind::Star: return as_list(scope, std::move(parts[0]), node.type.element());
    default: return ir::number(1);  // an omitted step; other omitted parts are not read
  }
}

}  // namespace

Expr value(Scope& scope, const Node& node) {
  if (node.is(NodeKind::Comprehension)) return collected(scope, node);
  if (node.is(NodeKind::Lambda)) return nothing();
  if (node.is(NodeKind::Block)) {
    enter(scope, node);
    if (node.operands.empty()) return ir::constant(0, lang::kNone);
    const bool is_own =
        node[0].binding.is(Binding::Kind::Local) && std::ranges::count(node.locals, node[0].binding.index) > 0;
    return is_own ? ir::taken(value(scope, node[0])) : value(scope, node[0]);
  }
  if (node.is(NodeKind::Conditional)) return conditional(scope, node);
  if (node.is(NodeKind::Compare)) return chain(scope, node, 0, value(scope, node[0]));
  if (node.is(NodeKind::And) || node.is(NodeKind::Or)) {
    Expr first = condition(scope, node[0]);
    return short_circuit(scope, node.is(NodeKind::And) ? Op::And : Op::Or, std::move(first),
                         {scope, [&] { return condition(scope, node[1]); }});
  }
  const auto dead = std::ranges::find_if(node.operands, [](const Node& operand) { return operand.type.is_never(); });
  if (dead == node.operands.end()) return strict(scope, node);
  // That operand faults, if this is reached at all.
  for (auto operand = node.operands.begin(); operand <= dead; ++operand) scope.evaluate(value(scope, *operand));
  return nothing();
}

Expr truth_of(Scope& scope, Expr value) {
  if (value.type == kBool) return value;
  if (!value.type.is_tuple())
    return ir::compared(Op::NotEqual, value.type.is_scalar() ? value : ir::length(value), ir::number(0));
  scope.evaluate(value);
  return ir::truth(!value.type.items.empty());
}

Expr condition(Scope& scope, const Node& node) { return truth_of(scope, value(scope, node)); }

/// An operand is named before a later one's statements run, and copied if those may change it, as `pop` does.
std::vector<Expr> values(Scope& scope, const std::vector<const Node*>& nodes) {
  std::vector<Branch> branches;
  std::size_t last_with_statements = 0;
  for (const Node* node : nodes) {
    branches.emplace_back(scope, [&] { return value(scope, *node); });
    if (!branches.back().before.empty()) last_with_statements = branches.size() - 1;
  }
  std::vector<bool> is_at_risk(nodes.size());
  lang::Writes later;
  for (std::size_t i = last_with_statements; i > 0; --i) {
    if (!branches[i].before.empty()) later.add(lang::writes_of(*nodes[i]));
    is_at_risk[i - 1] = is_disturbed(scope, *nodes[i - 1], later);
  }
  std::vector<Expr> results;
  for (auto& [result, before] : branches) {
    scope.add(std::move(before));
    const bool is_named = results.size() >= last_with_statements || result.last_use;
    results.push_back(is_named                     ? std::move(result)
                      : is_at_risk[results.size()] ? ir::taken(scope.copy(std::move(result)))
                                                   : scope.let(std::move(result)));
  }
  return results;
}

std::vector<Expr> operands(Scope& scope, const Node& node, std::size_t first) {
  std::vector<const Node*> nodes;
  for (std::size_t i = first; i < node.operands.size(); ++i) nodes.push_back(&node[i]);
  return values(scope, nodes);
}

Expr binary(Scope& scope, lang::Op op, Expr left, Expr right, const Type& type, const lang::Location& at) {
  if (type.is_set()) return set_operation(op, std::move(left), std::move(right), type);
  if (type.is_tuple()) {
    std::vector<Expr> members = unpacked(scope, left, left.type.items.size(), at);
    std::ranges::move(unpacked(scope, right, right.type.items.size(), at), std::back_inserter(members));
    return ir::make(Op::Tuple, type, std::move(members));
  }
  if (!type.is_sequence()) return ir::make(op_of(op), type, {std::move(left), std::move(right)}, at);
  for (Expr* operand : {&left, &right}) {
    if (operand->type.is_tuple()) *operand = ir::converted(std::move(*operand), type);
  }
  return ir::make(op == lang::Op::Add ? Op::Concatenate : Op::Repeat, type, {std::move(left), std::move(right)}, at);
}

std::vector<Expr> slice_arguments(const Node& slice, std::vector<Expr> parts) {
  return {std::move(parts[0]), ir::truth(!slice[1].is(NodeKind::Omitted)), std::move(parts[1]),
          ir::truth(!slice[2].is(NodeKind::Omitted)), ir::make(Op::NonzeroStep, kInt, {std::move(parts[2])}, slice.at)};
}

Expr as_sequence(Scope& scope, Expr value) {
  if (value.type.is_never()) return ir::converted(std::move(value), Type::list_of(lang::kNever));
  if (const Type& type = value.type; type.is_dict()) return ir::make(Op::Keys, Type::list_of(type.key()), {value});
  if (!value.type.is_tuple()) return value;
  const Type element = *lang::element_of(value.type);
  std::vector<Expr> items = unpacked(scope, value, value.type.items.size(), {});
  for (Expr& item : items) item = ir::converted(std::move(item), element);
  return ir::make(Op::List, Type::list_of(element), std::move(items));
}

Expr as_list(Scope& scope, Expr value, const Type& element) {
  if (value.type.is_text()) return ir::make(Op::Letters, Type::list_of(kText), {std::move(value)});
  value = as_sequence(scope, std::move(value));
  if (!value.type.is_plain_list()) value = ir::make(Op::Items, Type::list_of(value.type.element()), {value});
  return ir::converted(std::move(value), Type::list_of(element));
}

}  // namespace zermelo::lower
