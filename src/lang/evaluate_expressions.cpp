#include <algorithm>

#include "lang/display.hpp"
#include "lang/evaluator.hpp"
#include "lang/game_values.hpp"
#include "lang/limits.hpp"
#include "lang/operations.hpp"
#include "lang/writes.hpp"
#include "runtime/indices.hpp"

namespace zermelo::lang {
namespace {

using Kind = Expr::Kind;

bool is_range(const Expr& expr) { return expr.is(Kind::Range) || expr.calls(Builtin::Range); }

zr::Progression progression_of(const Expr& range, const std::vector<Datum>& arguments) {
  if (range.is(Kind::Range)) return zr::inclusive_range(arguments[0].number(), arguments[1].number());
  const std::int64_t step = arguments.size() == 3 ? arguments[2].number() : 1;
  if (step == 0) throw fault_at(range.at, zr::Fault::ZeroStep);
  if (arguments.size() == 1) return zr::exclusive_range(0, arguments[0].number(), 1);
  return zr::exclusive_range(arguments[0].number(), arguments[1].number(), step);
}

bool holds(Op op, const Datum& left, const Datum& right) {
  if (is_membership(op)) {
    const bool found =
        right.is_text() ? right.text().find(left.text()) != std::string::npos : place_in(right, left).has_value();
    return found == (op == Op::In);
  }
  if (left.kind() == Datum::Kind::Set && op != Op::Equal && op != Op::NotEqual) return includes(op, left, right);
  const std::strong_ordering order = left <=> right;
  if (std::is_eq(order)) return op == Op::Equal || op == Op::LessEqual || op == Op::GreaterEqual;
  if (std::is_lt(order)) return op == Op::NotEqual || op == Op::Less || op == Op::LessEqual;
  return op == Op::NotEqual || op == Op::Greater || op == Op::GreaterEqual;
}

}  // namespace

Datum Evaluator::evaluate(const Expr& expr) {
  spend(1, expr.at);
  switch (expr.kind) {
    case Kind::Number: return expr.number;
    case Kind::Truth: return Datum::truth(expr.number != 0);
    case Kind::Outcome: return {expr.number, Datum::Kind::Outcome};
    case Kind::Text: return Datum::of(expr.text);
    case Kind::Name: return variable(expr);
    case Kind::List:
    case Kind::Tuple:
      return Datum::list(operands_of(expr), expr.is(Kind::List) ? Datum::Kind::List : Datum::Kind::Tuple);
    case Kind::Unary: {
      const std::int64_t operand = evaluate(expr[0]).number();
      return expr.op == Op::Negate   ? arithmetic(Op::Subtract, 0, operand, expr.at)
             : expr.op == Op::Invert ? ~operand
                                     : operand;
    }
    case Kind::Binary: {
      const Datum left = evaluate(expr[0]);
      return binary(expr.op, left, evaluate(expr[1]), expr);
    }
    case Kind::Compare: return Datum::truth(comparison(expr));
    case Kind::Not: return Datum::truth(!is_true(evaluate(expr[0])));
    case Kind::And: return Datum::truth(is_true(evaluate(expr[0])) && is_true(evaluate(expr[1])));
    case Kind::Or: return Datum::truth(is_true(evaluate(expr[0])) || is_true(evaluate(expr[1])));
    case Kind::Conditional: return evaluate(expr[is_true(evaluate(expr[0])) ? 1 : 2]);
    case Kind::Index: return index(expr);
    case Kind::Block: block(expr.body); return expr.operands.empty() ? Datum() : evaluate(expr[0]);
    case Kind::Lambda: return {};
    case Kind::Star: return evaluate(expr[0]);
    case Kind::Slice: return slice(expr);
    case Kind::Attribute: return attribute(expr);
    case Kind::Call:
      if (expr.builtin == Builtin::None) return helper_call(expr);
      return is_range(expr) ? Datum::list(collect(expr)) : builtin(expr);
    default: return Datum::list(collect(expr));
  }
}

std::vector<Datum> Evaluator::operands_of(const Expr& expr) {
  std::vector<Datum> values;
  values.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) values.push_back(evaluate(operand));
  return values;
}

Datum Evaluator::index(const Expr& expr) {
  if (expr[0].is_changed) return value_at(place_of(expr));
  const bool is_read_late = !expr[1].operands.empty() && changes_what_it_reads(expr);
  const Place place = is_read_late ? place_of(expr[0]) : Place();
  Datum sequence = is_read_late ? Datum() : evaluate(expr[0]);
  const Datum key = evaluate(expr[1]);
  if (is_read_late) sequence = value_at(place);
  if (!expr[0].type.is_dict()) {
    const std::size_t index = checked_index(key.number(), sequence.size(), expr.at);
    return sequence.is_text() ? Datum::of(sequence.text().substr(index, 1)) : sequence[index];
  }
  spend(sequence.size() / 16, expr.at);
  if (const std::optional<std::size_t> found = place_in(sequence, key)) return sequence[*found][1];
  if (expr[0].type.is(Type::Flavour::Dict)) throw missing_key(key, expr.at);
  return sequence.fallback();
}

const Datum& Evaluator::variable(const Expr& name) {
  const auto index = static_cast<std::size_t>(name.binding.index);
  if (name.binding.is(Binding::Kind::Param)) return param(index);
  if (name.binding.is(Binding::Kind::Const)) return constant(index);
  if (name.binding.is(Binding::Kind::Field)) return field(index);
  if (name.binding.is(Binding::Kind::Turn)) return turn_;
  const std::optional<Datum>& value = local(name);
  if (!value) throw unset_variable(name.at, name.text);
  return *value;
}

Datum Evaluator::binary(Op op, const Datum& left, const Datum& right, const Expr& whole) {
  if (left.is_scalar() && right.is_scalar()) {
    return {arithmetic(op, left.number(), right.number(), whole.at),
            whole.type == kBool ? Datum::Kind::Bool : Datum::Kind::Int};
  }
  if (whole.type.is_set()) {
    spend(left.size() + right.size(), whole.at);
    return combined(op, left, right);
  }
  const Datum& first = left.is_scalar() ? right : left;
  const Datum& second = left.is_scalar() ? left : right;
  const auto copies = op == Op::Add       ? 1
                      : first.size() == 0 ? 0
                                          : std::clamp<std::int64_t>(second.number(), 0, INT32_MAX);
  spend_on_list(first.size() * static_cast<std::size_t>(copies) + second.size(), whole.at);
  std::string text;
  std::vector<Datum> items;
  for (std::int64_t i = 0; i <= copies; ++i) {
    const Datum& piece = i < copies ? first : second;  // a count adds nothing
    text += piece.text();
    items.insert(items.end(), piece.items().begin(), piece.items().end());
  }
  return first.is_text() ? Datum::of(std::move(text)) : Datum::list(std::move(items), datum_kind(whole.type));
}

bool Evaluator::comparison(const Expr& chain) {
  Datum left = evaluate(chain[0]);
  for (std::size_t i = 0; i < chain.comparisons.size(); ++i) {
    const Op op = chain.comparisons[i];
    const Expr& next = chain[i + 1];
    if (is_membership(op) && is_range(next) && i + 1 == chain.comparisons.size()) {
      return progression_of(next, operands_of(next)).contains(left.number()) == (op == Op::In);
    }
    Datum right = evaluate(next);
    spend(is_membership(op) && next.type.is_set() ? 1 : right.size() / 16, chain.at);
    if (!holds(op, left, right)) return false;
    left = std::move(right);
  }
  return true;
}

/// `start` is where the slice begins if its step is 1, and -1 otherwise.
std::vector<std::int64_t> Evaluator::slice_indices(const Expr& slice, std::size_t size, std::int64_t& start) {
  const auto part = [&](std::size_t i) {
    return slice[i].is(Kind::Omitted) ? zr::Bound{} : zr::Bound{evaluate(slice[i]).number(), true};
  };
  const zr::Bound from = part(1);
  const zr::Bound to = part(2);
  const zr::Bound step = part(3);
  if (step.given && step.value == 0) throw fault_at(slice.at, zr::Fault::ZeroStep);
  const zr::Progression chosen = zr::slice_range(static_cast<zr::i64>(size), from, to, step.given ? step.value : 1);
  spend(chosen.count, slice.at);
  start = chosen.step == 1 ? chosen.first : -1;
  std::vector<std::int64_t> indices;
  for (zr::u64 i = 0; i < chosen.count; ++i) indices.push_back(chosen[i]);
  return indices;
}

Datum Evaluator::slice(const Expr& expr) {
  const Datum sequence = evaluate(expr[0]);
  std::int64_t start = 0;
  std::string text;
  std::vector<Datum> items;
  for (const std::int64_t index : slice_indices(expr, sequence.size(), start)) {
    if (sequence.is_text()) text += sequence.text()[static_cast<std::size_t>(index)];
    if (!sequence.is_text()) items.push_back(sequence[static_cast<std::size_t>(index)]);
  }
  return sequence.is_text() ? Datum::of(std::move(text)) : Datum::list(std::move(items), datum_kind(expr.type));
}

bool Evaluator::for_each(const Expr& sequence, const Visitor& visit) {
  if (sequence.is(Kind::Block)) {
    block(sequence.body);
    return for_each_in_order(sequence[0], visit);
  }
  if (sequence.is(Kind::Comprehension)) {
    return for_each_binding(sequence.operands, 1, [&] { return visit(evaluate(sequence[0])); });
  }
  if (is_range(sequence)) {
    const zr::Progression range = progression_of(sequence, operands_of(sequence));
    for (zr::u64 i = 0; i < range.count; ++i) {
      spend(1, sequence.at);
      if (!visit(range[i])) return false;
    }
    return true;
  }
  if (is_choice(sequence.builtin)) {
    return for_each_choice(
        sequence, operands_of(sequence), [&](std::size_t cells) { spend_on_list(cells, sequence.at); }, visit);
  }
  const Datum whole = evaluate(sequence);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    spend(1, sequence.at);
    if (!visit(whole.is_text()           ? Datum::of(whole.text().substr(i, 1))
               : sequence.type.is_dict() ? whole[i][0]
                                         : whole[i]))
      return false;
  }
  return true;
}

bool Evaluator::for_each_in_order(const Expr& sequence, const Visitor& visit) {
  if (!sequence.is(Kind::Comprehension) || sequence.lazy) return for_each(sequence, visit);
  return std::ranges::all_of(collect(sequence), visit);
}

bool Evaluator::for_each_binding(const std::vector<Expr>& clauses, std::size_t first,
                                 const std::function<bool()>& visit) {
  if (first == clauses.size()) return visit();
  const Expr& clause = clauses[first];
  if (!clause.is(Kind::Clause)) return !is_true(evaluate(clause)) || for_each_binding(clauses, first + 1, visit);
  return for_each_in_order(clause[1], [&](const Datum& element) {
    assign(clause[0], element);
    return for_each_binding(clauses, first + 1, visit);
  });
}

std::vector<Datum> Evaluator::collect(const Expr& sequence) {
  std::vector<Datum> items;
  for_each(sequence, [&](const Datum& element) {
    if (items.size() >= kLongestEvaluatedList) spend_on_list(items.size() + 1, sequence.at);
    items.push_back(element);
    return true;
  });
  return items;
}

Datum Evaluator::builtin(const Expr& call) {
  if (call.binding.is(Binding::Kind::Library)) return operands_of(call).back();  // one of them faults
  if (changes_receiver(call.builtin)) return change_list(call);
  if (is_query(call.builtin)) return query(call);
  if (call.calls(Builtin::All) || call.calls(Builtin::Any)) {
    const bool wanted = call.calls(Builtin::All);
    return Datum::truth(for_each_in_order(call[0], [&](const Datum& item) { return is_true(item) == wanted; }) ==
                        wanted);
  }
  const std::vector<Datum> arguments = operands_of(call);
  if (is_on_values(call.builtin)) {
    std::vector<Type> types;
    for (const Expr& operand : call.operands) types.push_back(operand.type);
    return values_->apply(call.builtin, arguments, types);
  }
  if (call.calls(Builtin::Str)) return Datum::of(displayed(program_, values_, arguments[0], call[0].type));
  if (!call.calls(Builtin::Len)) {
    for (const Datum& argument : arguments) spend(argument.size(), call.at);
  }
  std::size_t made = 0;
  return apply_builtin(call, arguments, [&](std::size_t cells) {
    made += cells;
    if (made > kLongestEvaluatedList) spend_on_list(made, call.at);
    spend(cells, call.at);
  });
}

}  // namespace zermelo::lang
