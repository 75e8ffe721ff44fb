#include <algorithm>

#include "lang/display.hpp"
#include "lang/evaluator.hpp"
#include "lang/operations.hpp"

namespace zermelo::lang {

Evaluator::Flow Evaluator::block(const std::vector<Stmt>& body) {
  for (const Stmt& stmt : body) {
    if (const Flow flow = statement(stmt); flow != Flow::Next) return flow;
  }
  return Flow::Next;
}

Evaluator::Flow Evaluator::statement(const Stmt& stmt) {
  using Kind = Stmt::Kind;
  switch (stmt.kind) {
    case Kind::Assign: {
      const Datum value = evaluate(stmt.exprs.back());
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt.exprs[i], value);
      break;
    }
    case Kind::Update: update(stmt); break;
    case Kind::Evaluate: evaluate(stmt.exprs[0]); break;
    case Kind::If: return block(is_true(evaluate(stmt.exprs[0])) ? stmt.body : stmt.otherwise);
    case Kind::While:
    case Kind::For: return loop(stmt);
    case Kind::Break: return Flow::Break;
    case Kind::Continue: return Flow::Continue;
    case Kind::Return:
      if (!stmt.exprs.empty()) frame_->result = evaluate(stmt.exprs[0]);
      return Flow::Return;
    case Kind::Assert:
      if (is_true(evaluate(stmt.exprs[0]))) break;
      throw failed_assertion(
          stmt.at, stmt.exprs.size() > 1 ? displayed(program_, evaluate(stmt.exprs[1]), stmt.exprs[1].type) : "");
    default: break;
  }
  return Flow::Next;
}

Evaluator::Flow Evaluator::loop(const Stmt& stmt) {
  Flow flow = Flow::Next;
  const auto pass = [&] {
    flow = block(stmt.body);
    return flow == Flow::Next || flow == Flow::Continue;
  };
  const Visitor visit = [&](const Datum& element) {
    assign(stmt.exprs[0], element);
    return pass();
  };
  if (stmt.is(Stmt::Kind::While)) {
    while (is_true(evaluate(stmt.exprs[0])) && pass()) {
    }
  } else if (stmt.exprs[1].is(Expr::Kind::Comprehension)) {
    for (const Datum& element : collect(stmt.exprs[1])) {
      if (!visit(element)) break;
    }
  } else if (iterates_live(stmt)) {
    const Place list = place_of(stmt.exprs[1]);
    for (std::size_t i = 0; i < value_at(list).size() && visit(Datum(value_at(list)[i])); ++i) spend(1, stmt.at);
  } else {
    for_each(stmt.exprs[1], visit);
  }
  return flow == Flow::Return ? flow : flow == Flow::Break ? Flow::Next : block(stmt.otherwise);
}

void Evaluator::update(const Stmt& stmt) {
  const Expr& target = stmt.exprs[0];
  const Place place = place_of(target);
  if (stmt.op == Op::Add && target.type.is_list()) {
    const std::vector<Datum> more = collect(stmt.exprs[1]);
    std::vector<Datum>& items = value_at(place).edit_items();
    items.insert(items.end(), more.begin(), more.end());
    return;
  }
  const Datum old = value_at(place);
  Datum value = binary(stmt.op, old, evaluate(stmt.exprs[1]), {.at = stmt.at, .type = target.type});
  value_at(place) = std::move(value);
}

void Evaluator::assign(const Expr& target, const Datum& value) {
  if (target.is(Expr::Kind::Tuple) || target.is(Expr::Kind::List)) {
    const std::int64_t wanted = std::ssize(target.operands);
    const std::vector<Datum> items = elements_of(value);
    if (std::ssize(items) != wanted) throw fault_at(target.at, zr::Fault::Unpack, std::ssize(items), wanted);
    for (std::size_t i = 0; i < items.size(); ++i) assign(target[i], items[i]);
  } else if (target.is(Expr::Kind::Slice)) {
    assign_slice(target, value);
  } else if (target.is(Expr::Kind::Index)) {
    value_at(place_of(target)) = value;
  } else if (target.binding.is(Binding::Kind::Local)) {
    frame_->locals[static_cast<std::size_t>(target.binding.index)] = value;
  }
}

void Evaluator::assign_slice(const Expr& target, const Datum& value) {
  const Place place = place_of(target[0]);
  const std::vector<Datum> given = elements_of(value);
  std::int64_t start = 0;
  std::vector<std::int64_t> indices = slice_indices(target, value_at(place).size(), start);
  std::vector<Datum>& items = value_at(place).edit_items();
  spend(items.size() + given.size(), target.at);
  if (start >= 0) {
    const auto gap = items.erase(items.begin() + start, items.begin() + start + std::ssize(indices));
    items.insert(gap, given.begin(), given.end());
    return;
  }
  if (target.number == 1) {
    std::ranges::sort(indices, std::greater());
    for (const std::int64_t index : indices) items.erase(items.begin() + index);
    return;
  }
  if (given.size() != indices.size())
    throw fault_at(target.at, zr::Fault::SliceSize, std::ssize(given), std::ssize(indices));
  for (std::size_t i = 0; i < given.size(); ++i) items[static_cast<std::size_t>(indices[i])] = given[i];
}

Evaluator::Place Evaluator::place_of(const Expr& expr) {
  if (expr.is(Expr::Kind::Name)) {
    variable(expr);
    return {&expr, {}};
  }
  Place place = place_of(expr[0]);
  place.steps.emplace_back(&expr, evaluate(expr[1]).number());
  return place;
}

Datum& Evaluator::value_at(const Place& place) {
  Datum* value = &*frame_->locals[static_cast<std::size_t>(place.root->binding.index)];
  for (const auto& [step, index] : place.steps)
    value = &value->edit_items()[checked_index(index, value->size(), step->at)];
  return *value;
}

Datum Evaluator::change_list(const Expr& call) {
  const bool in_place = root_of(call[0]) != nullptr;
  const Place place = in_place ? place_of(call[0]) : Place();
  Datum temporary = in_place ? Datum() : evaluate(call[0]);
  std::vector<Datum> arguments;
  for (std::size_t i = 1; i < call.operands.size(); ++i) arguments.push_back(evaluate(call[i]));
  std::vector<Datum>& items = (in_place ? value_at(place) : temporary).edit_items();
  if (call.calls(Builtin::Extend)) spend(arguments[0].size(), call.at);
  if (!call.calls(Builtin::Append) && !call.calls(Builtin::Extend)) spend(items.size() / 16, call.at);
  return apply_list_method(call, items, arguments);
}

}  // namespace zermelo::lang
