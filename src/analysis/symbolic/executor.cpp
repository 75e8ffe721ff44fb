#include "analysis/symbolic/executor.hpp"

#include <algorithm>

#include "base/platform/machine.hpp"

namespace zermelo::symbolic {
namespace {

Value plainest(const ir::Type& type) {
  return type.is_scalar()                   ? Value()
         : type.is_list() || type.is_text() ? Value::of(std::vector<Value>())
                                            : Value::lost();
}

}  // namespace

using ir::Op;
using Kind = ir::Stmt::Kind;

Executor::Executor(const Rules& rules, Domain& domain, std::vector<Value> fields, std::int64_t turn,
                   std::uint64_t most_steps)
    : Executor(rules.program, domain,
               {std::move(fields),
                {turn},
                [global = rules.global](const ir::Expr& expr) { return Value::of(global(expr)); },
                &rules.budget},
               most_steps) {}

void Executor::step() {
  if (++steps_ > most_steps_ || stack_is_low()) throw Unsupported{"so many steps"};
  if (start_.budget != nullptr) start_.budget->poll();
}

void Executor::for_each_result(const ir::Function& function, const std::function<void(Number)>& visit) {
  domain_.explore([&] {
    state_ = start_.fields;
    try {
      visit(call(function, {}).number);
    } catch (const Unreachable&) {  // it faults in this case
      if (!domain_.is_unbounded()) throw Unsupported{};
    }
  });
}

void Executor::for_each_move(const ir::Function& function, const std::function<void(const Move&)>& visit) {
  visit_ = &visit;
  function_ = &function;
  state_ = start_.fields;
  state_.resize(start_.fields.size() + function.variables.size() + 1, Value::lost());
  side_trip([&] { block(function.body); });
}

Value Executor::call(const ir::Function& function, std::vector<Value> arguments) {
  constexpr std::size_t kDeepest = 256;
  if (labels_.size() > kDeepest) throw Unsupported{"a helper that recurses", function.at};
  arguments.insert(arguments.begin(), state_.begin(), state_.begin() + std::ssize(start_.fields));
  arguments.resize(start_.fields.size() + function.variables.size() + 1, Value::lost());
  State caller = std::exchange(state_, std::move(arguments));
  const ir::Function* outer = std::exchange(function_, &function);
  const bool returns = labelled(kReturn, [&] { return block(function.body); });
  function_ = outer;
  Value result = std::exchange(state_, std::move(caller)).back();
  if (!returns) throw Unreachable{};
  return result.is_lost ? throw Unsupported{} : result;
}

bool Executor::block(const ir::Block& body) {
  bool goes_on = true;
  try {
    for (auto stmt = body.begin(); goes_on && stmt != body.end(); ++stmt) goes_on = statement(*stmt);
  } catch (const Unreachable&) {
    goes_on = false;
  }
  for (const ir::Stmt& stmt : body) {
    if (stmt.binds()) variable(stmt.id) = Value::lost();  // so that it is not merged
  }
  return goes_on;
}

bool Executor::statement(const ir::Stmt& stmt) {
  step();
  switch (stmt.kind) {
    case Kind::Let:
    case Kind::Copy:
    case Kind::Declare: {
      const ir::Type type = function_->variable(stmt.id).type;
      const bool is_unknown = stmt.exprs.empty() && opaque_ != nullptr && !type.is_scalar();
      const Value start = is_unknown           ? Value{opaque_->unknown(type)}
                          : stmt.exprs.empty() ? plainest(type)
                                               : value(stmt.exprs[0]);
      variable(stmt.id) = start;
      break;
    }
    case Kind::Assign:
    case Kind::Edit: write(stmt); break;
    case Kind::Evaluate: value(stmt.exprs[0]); break;
    case Kind::Check: fault_unless(number(stmt.exprs[0])); break;
    case Kind::Refuse: fault_unless({0}); break;
    case Kind::If:
      if (opaque_ != nullptr && ir::only_makes_moves(stmt)) {  // so its cases need not be multiplied by those after it
        side_trip([&] { block(opaque_->decide(number(stmt.exprs[0])) ? stmt.body : stmt.otherwise); });
        break;
      }
      return branch(
          number(stmt.exprs[0]), [&] { return block(stmt.body); }, [&] { return block(stmt.otherwise); });
    case Kind::For: return for_loop(stmt);
    case Kind::Loop: return endless_loop(stmt);
    case Kind::Label:
      if (opaque_ != nullptr && (ir::contains(stmt, Kind::For) || ir::contains(stmt, Kind::Loop)))
        return summarised_label(stmt);
      return labelled(stmt.id, [&] { return block(stmt.body); });
    case Kind::Exit: return exit(stmt.id);
    case Kind::Return: {
      const Value result = value(stmt.exprs[0]);
      state_.back() = result;
      return exit(kReturn);
    }
    case Kind::Try: attempt(stmt); break;
    case Kind::Settle: settle(stmt); break;
    case Kind::Emit:
    case Kind::Split:
    case Kind::Part: emit(stmt); break;
    case Kind::Line: throw Unsupported{};
  }
  return true;
}

bool Executor::branch(Number condition, const std::function<bool()>& then, const std::function<bool()>& otherwise) {
  if (opaque_ != nullptr) return opaque_->decide(condition) ? then() : otherwise();
  if (!condition.is_term) return condition.value != 0 ? then() : otherwise();
  const auto under = [&](Number assumed, const std::function<bool()>& body) {
    conditions_.push_back(assumed);
    bool goes_on = false;
    try {
      goes_on = body();
    } catch (const Unreachable&) {  // so it does not
    }
    conditions_.pop_back();
    return goes_on;
  };
  State other = state_;
  const bool first_goes_on = under(condition, then);
  std::swap(state_, other);
  const bool second_goes_on = under(algebra_.negation(condition), otherwise);
  if (first_goes_on) merge(second_goes_on ? condition : Number{1}, other);
  return first_goes_on || second_goes_on;
}

void Executor::merge(Number condition, const State& chosen) {
  for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = algebra_.select(condition, chosen[i], state_[i]);
}

bool Executor::labelled(int id, const std::function<bool()>& body) {
  labels_.push_back({id, conditions_.size()});
  bool goes_on = body();
  const Label label = std::move(labels_.back());
  labels_.pop_back();
  for (auto exit = label.exits.rbegin(); exit != label.exits.rend(); ++exit)
    merge(std::exchange(goes_on, true) ? exit->first : Number{1}, exit->second);
  return goes_on;
}

bool Executor::exit(int id) {
  Number condition{1};
  auto label = labels_.rbegin();
  for (; label != labels_.rend() && label->id != id; ++label) {
    if (label->id == kSideTrip) return false;
    for (const auto& earlier : label->exits) condition = algebra_.both(condition, algebra_.negation(earlier.first));
  }
  if (label == labels_.rend()) throw Unsupported{};
  for (std::size_t i = label->conditions; i < conditions_.size(); ++i)
    condition = algebra_.both(condition, conditions_[i]);
  if (!condition.is(0)) label->exits.emplace_back(condition, label->is_try ? State() : state_);
  return false;
}

void Executor::attempt(const ir::Stmt& stmt) {
  for (const ir::Expr& name : stmt.exprs) {
    const Value held = name.is(Op::Local) ? variable(name.id) : Value();
    const std::vector<std::int64_t> values =
        !held.list && held.number.is_term ? domain_.values_of(held.number) : std::vector<std::int64_t>();
    for (const std::int64_t each : values) {
      conditions_.push_back(algebra_.equal(held.number, {each}));
      variable(name.id) = {{each}};
      if (is_reachable({1})) attempt(stmt);
      variable(name.id) = held;
      conditions_.pop_back();
    }
    if (!values.empty()) return;
  }
  const State before = state_;
  domain_.explore([&] {
    labels_.push_back({.id = stmt.id, .conditions = conditions_.size(), .is_try = true});
    block(stmt.body);
    labels_.pop_back();
    state_ = before;
  });
}

Number Executor::is_reached() {
  Number all{1};
  for (const Number condition : conditions_) all = algebra_.both(all, condition);
  for (const Label& label : labels_) {
    for (const auto& exit : label.exits) all = algebra_.both(all, algebra_.negation(exit.first));
  }
  return all;
}

void Executor::emit(const ir::Stmt& stmt) {
  if (!stmt.is(Kind::Emit) && !domain_.is_unbounded()) throw Unsupported{};
  Move move{.is_made = is_reached(), .turn = number(stmt.exprs[0]), .at = stmt.at};
  std::vector<Value> part;
  if (stmt.is(Kind::Part)) {
    for (std::size_t i = 1; i < stmt.exprs.size(); ++i) part.push_back(value(stmt.exprs[i]));
    move.kind = Move::Kind::Part;
    move.fields = part;
    return (*visit_)(move);
  }
  move.points = number(stmt.exprs[1]);
  move.again = number(stmt.exprs[2]);
  if (stmt.exprs.size() > 3) move.preference = number(stmt.exprs[3]);
  if (stmt.is(Kind::Split)) {
    side_trip([&] { block(stmt.body); });
    move.kind = Move::Kind::Sum;
  } else {
    move.fields = std::span(state_).first(start_.fields.size());
  }
  (*visit_)(move);
}

void Executor::settle(const ir::Stmt& stmt) {
  if (!domain_.is_unbounded()) return;
  const ir::Expr& place = stmt.exprs[0];
  const std::vector<ir::Expr>& bounds = program_.fields[static_cast<std::size_t>(stmt.id)].bounds;
  if (bounds.empty() && opaque_ == nullptr) throw Unsupported{"a field that is not a number", stmt.at};
  if (bounds.empty()) return assign(place, {opaque_->unknown(place.type)});  // it may have been sorted
  const Number fits =
      number(ir::make(Op::And, ir::kBool,
                      {ir::compared(Op::LessEqual, bounds[0], place), ir::compared(Op::LessEqual, place, bounds[1])}));
  if (opaque_ != nullptr) opaque_->note_settling(place, fits);
  fault_unless(fits);
}

void Executor::write(const ir::Stmt& stmt) {
  const bool is_whole = stmt.is(Kind::Assign) && stmt.exprs[0].operands.empty();
  if (opaque_ != nullptr && !is_whole) {
    // A place is checked after the operands run, and has no check to remove.
    for (std::size_t i = 1; i < stmt.exprs.size(); ++i) value(stmt.exprs[i]);
    return forget_writes(stmt);
  }
  stmt.is(Kind::Edit) ? edit(stmt) : assign(stmt.exprs[0], value(stmt.exprs[1]));
}

void Executor::edit(const ir::Stmt& stmt) {
  const ir::Expr& place = stmt.exprs[0];
  const bool adds_to_a_set = place.type.is_set() && stmt.edit == ir::Edit::Append;
  if (!adds_to_a_set && (place.type.is_keyed() || (stmt.edit != ir::Edit::Append && stmt.edit != ir::Edit::Extend)))
    throw Unsupported{"a change to a list", stmt.at};
  Value added = value(stmt.exprs[1]);
  if (adds_to_a_set) added.is_there = algebra_.negation(algebra_.has(value(place), added));
  std::vector<Value> items = value(place).possible_items();
  stmt.edit == ir::Edit::Append ? items.push_back(added)
                                : void(std::ranges::copy(added.possible_items(), std::back_inserter(items)));
  steps_ += items.size() / 16;
  assign(place, Value::of(std::move(items)));
}

void Executor::assign(const ir::Expr& place, Value value) {
  if (place.is(Op::Local)) {
    variable(place.id) = std::move(value);
    return;
  }
  if (place.is(Op::Field)) {
    state_[static_cast<std::size_t>(place.id)] = std::move(value);
    return;
  }
  if (!place.is(Op::Index) && !place.is(Op::Member)) throw Unsupported{};
  std::vector<Value> items = this->value(place[0]).items();
  const std::vector<Number> chosen =
      checked_choices(place.is(Op::Index) ? number(place[1]) : Number{place.id}, items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!chosen[i].is(0)) items[i] = algebra_.select(chosen[i], value, items[i]);
  }
  assign(place[0], Value::of(std::move(items)));
}

/// Only the guards and the latest exits are taken into account: all of them together can be a very large condition.
bool Executor::is_reachable(Number condition) {
  constexpr std::size_t kLatestExits = 8;
  std::vector<Number> all{condition};
  std::size_t exits = 0;
  for (auto label = labels_.rbegin(); label != labels_.rend(); ++label) {
    for (auto exit = label->exits.rbegin(); exit != label->exits.rend() && (exits++ < kLatestExits || label->is_try);
         ++exit)
      all.push_back(algebra_.negation(exit->first));
  }
  all.insert(all.end(), conditions_.begin(), conditions_.end());
  return domain_.is_possible(all);
}

void Executor::fault_unless(Number condition) {
  if (condition.is(1)) return;
  if (domain_.is_unbounded()) {
    domain_.require(condition, is_reached());
  } else if (is_reachable(algebra_.negation(condition))) {
    throw Unsupported{};
  }
  if (condition.is(0)) throw Unreachable{};
}

}  // namespace zermelo::symbolic
