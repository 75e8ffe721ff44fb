#include <algorithm>

#include "lang/arguments.hpp"
#include "lang/display.hpp"
#include "lang/evaluator.hpp"
#include "lang/operations.hpp"
#include "lang/writes.hpp"

namespace zermelo::lang {

Evaluator::Flow Evaluator::block(const std::vector<Stmt>& body) {
  for (const Stmt& stmt : body) {
    if (const Flow flow = statement(stmt); flow != Flow::Next) return flow;
  }
  return Flow::Next;
}

Evaluator::Flow Evaluator::statement(const Stmt& stmt) {
  using Kind = Stmt::Kind;
  if (watcher_) watcher_(stmt);
  switch (stmt.kind) {
    case Kind::Let:
    case Kind::Assign: {
      const Datum value = evaluate(stmt.exprs.back());
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt.exprs[i], value);
      break;
    }
    case Kind::Update: update(stmt); break;
    case Kind::Score:
    case Kind::Evaluate: evaluate(stmt.exprs[0]); break;
    case Kind::Require: return is_true(evaluate(stmt.exprs[0])) ? Flow::Next : Flow::Return;
    case Kind::Split:
      for (const Expr& part : stmt.exprs) evaluate(part);
      return Flow::Return;
    case Kind::If: return block(is_true(evaluate(stmt.exprs[0])) ? stmt.body : stmt.otherwise);
    case Kind::While:
    case Kind::For: return loop(stmt);
    case Kind::Break: return Flow::Break;
    case Kind::Continue: return Flow::Continue;
    case Kind::Return:
      if (!stmt.exprs.empty()) frame_->result = evaluate(stmt.exprs[0]);
      return Flow::Return;
    case Kind::Check:
      if (is_true(evaluate(stmt.exprs[0]))) break;
      throw error_at(stmt.at, stmt.exprs[1].text);
    case Kind::Assert:
      if (is_true(evaluate(stmt.exprs[0]))) break;
      throw failed_assertion(stmt.at, stmt.exprs.size() > 1
                                          ? displayed(program_, values_, evaluate(stmt.exprs[1]), stmt.exprs[1].type)
                                          : "");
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
  } else if (iterates_live(stmt)) {
    const Place list = place_of(stmt.exprs[1]);
    for (std::size_t i = 0; i < value_at(list).size() && visit(Datum(value_at(list)[i])); ++i) spend(1, stmt.at);
  } else {
    for_each_in_order(stmt.exprs[1], visit);
  }
  return flow == Flow::Return ? flow : flow == Flow::Break ? Flow::Next : block(stmt.otherwise);
}

void Evaluator::update(const Stmt& stmt) {
  const Expr& target = stmt.exprs[0];
  if (target.is(Expr::Kind::Index) && target[0].type.is(Type::Flavour::Counter)) {  // the key is added last
    const Place counter = place_of(target[0]);
    const Datum key = evaluate(target[1]);
    const std::optional<std::size_t> found = place_in(value_at(counter), key);
    const Datum old = found ? value_at(counter)[*found][1] : Datum(0);
    Datum count = binary(stmt.op, old, evaluate(stmt.exprs[1]), {.at = stmt.at, .type = target.type});
    return put(value_at(counter), key, std::move(count));
  }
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
  if (target.is_pattern()) {
    unpack(target, value);
  } else if (target.is(Expr::Kind::Slice)) {
    assign_slice(target, value);
  } else if (target.is(Expr::Kind::Index) && target[0].type.is_dict()) {
    const Place dict = place_of(target[0]);
    const Datum key = evaluate(target[1]);
    spend(value_at(dict).size() / 16, target.at);
    put(value_at(dict), key, value);
  } else if (target.is(Expr::Kind::Index)) {
    value_at(place_of(target)) = value;
  } else if (target.binding.is(Binding::Kind::Local) || target.binding.is(Binding::Kind::Field)) {
    local(target) = value;
  }
}

void Evaluator::unpack(const Expr& pattern, const Datum& value) {
  const std::vector<Datum> items = elements_of(value);
  const std::int64_t wanted = std::ssize(pattern.operands) - (has_star(pattern) ? 1 : 0);
  if (has_star(pattern) ? std::ssize(items) < wanted : std::ssize(items) != wanted)
    throw fault_at(pattern.at, has_star(pattern) ? zr::Fault::TooFewToUnpack : zr::Fault::Unpack, std::ssize(items),
                   wanted);
  auto next = items.begin();
  for (const Expr& target : pattern.operands) {
    const auto end = next + (target.is(Expr::Kind::Star) ? std::ssize(items) - wanted : 1);
    target.is(Expr::Kind::Star) ? assign(target[0], Datum::list({next, end})) : assign(target, *next);
    next = end;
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
  Datum key = evaluate(expr[1]);
  const bool has_default = expr.operands.size() > 2;
  if (has_default || expr[0].type.is(Type::Flavour::DefaultDict)) {
    Datum start = has_default ? evaluate(expr[2]) : value_at(place).fallback();
    if (!place_in(value_at(place), key)) put(value_at(place), key, std::move(start));
  }
  place.steps.emplace_back(&expr, std::move(key));
  return place;
}

Datum& Evaluator::value_at(const Place& place) {
  Datum* value = &*local(*place.root);
  for (const auto& [step, key] : place.steps) {
    if (!(*step)[0].type.is_dict()) {
      value = &value->edit_items()[checked_index(key.number(), value->size(), step->at)];
      continue;
    }
    spend(value->size() / 16, step->at);
    const std::optional<std::size_t> found = place_in(*value, key);
    if (!found) throw missing_key(key, step->at);
    value = &value->edit_items()[*found].edit_items()[1];
  }
  return *value;
}

Datum Evaluator::change_list(const Expr& call) {
  const bool in_place = root_of(call[0]) != nullptr;
  const Place place = in_place ? place_of(call[0]) : Place();
  Datum temporary = in_place ? Datum() : evaluate(call[0]);
  std::vector<Datum> arguments;
  for (std::size_t i = 1; i < call.operands.size(); ++i) arguments.push_back(evaluate(call[i]));
  Datum& receiver = in_place ? value_at(place) : temporary;
  if (call[0].type.is_keyed()) {
    spend(receiver.size() / 64, call.at);
    call.calls(Builtin::Add) ? add_to_set(receiver, arguments[0]) : discard(receiver, arguments[0]);
    return {};
  }
  std::vector<Datum>& items = receiver.edit_items();
  if (call.calls(Builtin::Extend)) spend(arguments[0].size(), call.at);
  if (!call.calls(Builtin::Append) && !call.calls(Builtin::Extend)) spend(items.size() / 16, call.at);
  return apply_list_method(call, items, arguments);
}

}  // namespace zermelo::lang
