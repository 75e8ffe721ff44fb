#include "proof/symbolic.hpp"

#include <utility>

#include "runtime/indices.hpp"

namespace zermelo::proof {
namespace {

using ir::Expr;
using ir::Stmt;
using Kind = Stmt::Kind;

constexpr std::size_t kMostSymbolicSteps = 50'000;
constexpr std::uint64_t kMostUnrolledPasses = 256;

}  // namespace

SymbolicRun::SymbolicRun(Terms& terms, const ir::Program& program, State state)
    : terms_(terms),
      program_(program),
      start_(state),
      state_(std::move(state)),
      active_(terms.number(1)),
      faults_(terms.number(0)) {}

Term SymbolicRun::result_of(const ir::Function& function) { return call(function, {}).term; }

void SymbolicRun::add_moves(const ir::Function& move, std::vector<SymbolicMove>& moves) {
  moves_ = &moves;
  frame_ = {};
  block(move.body);
  active_ = terms_.number(1);
}

Term SymbolicRun::take_faults() { return std::exchange(faults_, terms_.number(0)); }

void SymbolicRun::fault_if(Term condition) { faults_ = terms_.any({faults_, terms_.all({active_, condition})}); }

SymbolicRun::Value SymbolicRun::call(const ir::Function& function, const std::vector<Value>& arguments) {
  if (function.is_recursive) throw OutOfReach{"a helper that recurses", function.at};
  Frame inner;
  for (const Value& argument : arguments) inner.locals.emplace(static_cast<int>(inner.locals.size()), argument);
  std::swap(frame_, inner);
  const Term before = active_;
  block(function.body);
  active_ = before;
  std::swap(frame_, inner);
  return inner.result.value_or(Value{terms_.number(0)});
}

SymbolicRun::Value SymbolicRun::merged(Term test, const Value& then, const Value& otherwise) {
  if (terms_.is_number(test)) return terms_.is_number(test, 0) ? otherwise : then;
  if (then.items.size() != otherwise.items.size()) throw OutOfReach{"a list whose length varies"};
  Value both{then.items.empty() ? terms_.select(test, then.term, otherwise.term) : 0};
  for (std::size_t i = 0; i < then.items.size(); ++i)
    both.items.push_back(merged(test, then.items[i], otherwise.items[i]));
  return both;
}

void SymbolicRun::block(const ir::Block& body) {
  for (const Stmt& stmt : body) {
    if (++steps_ > kMostSymbolicSteps) throw OutOfReach{"so many steps", stmt.at};
    if (!terms_.is_number(active_, 0)) statement(stmt);
  }
}

void SymbolicRun::statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case Kind::Let:
    case Kind::Copy:
    case Kind::Declare: {
      Value start = stmt.exprs.empty() ? Value() : value(stmt.exprs[0]);
      return static_cast<void>(frame_.locals[stmt.id] = std::move(start));
    }
    case Kind::Assign: return assign(stmt.exprs[0], value(stmt.exprs[1]));
    case Kind::Evaluate: return stmt.exprs[0].is(Op::Announce) ? void() : static_cast<void>(value(stmt.exprs[0]));
    case Kind::Check: return fault_if(terms_.negation(scalar(stmt.exprs[0])));
    case Kind::Refuse: return fault_if(terms_.number(1));
    case Kind::If: return branch(stmt);
    case Kind::For: return loop(stmt);
    case Kind::Label:
    case Kind::Try: return labelled(stmt);
    case Kind::Exit:
      frame_.exits[stmt.id] = terms_.any({frame_.exits[stmt.id], active_});
      return static_cast<void>(active_ = terms_.number(0));
    case Kind::Return: {
      const Value result = value(stmt.exprs[0]);
      frame_.result = frame_.result ? merged(active_, result, *frame_.result) : result;
      return static_cast<void>(active_ = terms_.number(0));
    }
    case Kind::Settle: return settle(stmt);
    case Kind::Emit:
    case Kind::Split:
    case Kind::Part: return emit(stmt);
    default: throw OutOfReach{stmt.is(Kind::Loop) ? "a 'while' loop" : "a change to a list", stmt.at};
  }
}

void SymbolicRun::assign(const Expr& place, const Value& fresh) {
  if (place.is(Op::Field)) {
    Term& field = state_[program_.params.size() + static_cast<std::size_t>(place.id)];
    field = terms_.select(active_, fresh.term, field);
    return;
  }
  if (!place.is(Op::Local)) throw OutOfReach{"a change to a list", place.at};
  Value& local = frame_.locals[place.id];
  const bool is_unset_tuple = place.type.is_tuple() && local.items.empty();
  local = is_unset_tuple ? fresh : merged(active_, fresh, local);
}

void SymbolicRun::branch(const Stmt& stmt) {
  const Term test = scalar(stmt.exprs[0]);
  const Term before = active_;
  const Term if_so = active_ = terms_.all({before, test});
  block(stmt.body);
  const Term if_not = terms_.all({before, terms_.negation(test)});
  const Term after = std::exchange(active_, if_not);
  block(stmt.otherwise);
  active_ = after == if_so && active_ == if_not ? before : terms_.any({after, active_});
}

void SymbolicRun::labelled(const Stmt& stmt) {
  const Term before = active_;
  const State position = state_;
  frame_.exits[stmt.id] = terms_.number(0);
  block(stmt.body);
  active_ = stmt.is(Kind::Try) ? before : terms_.any({active_, frame_.exits[stmt.id]});
  if (stmt.is(Kind::Try)) state_ = position;
}

void SymbolicRun::loop(const Stmt& stmt) {
  const Expr& sequence = stmt.exprs[0];
  std::vector<Value> items;
  if (!ir::is_range(sequence)) {
    items = value(sequence).items;
  } else {
    std::vector<std::int64_t> ends;
    for (const Expr& end : sequence.operands) {
      const Term term = scalar(end);
      if (terms_.is_number(term) && ir::fits_64_bits(terms_[term].value))
        ends.push_back(static_cast<std::int64_t>(terms_[term].value));
    }
    const zr::Progression range = ends.size() < sequence.operands.size() ? zr::Progression{0, 1, UINT64_MAX}
                                  : ends.size() == 2                     ? zr::inclusive_range(ends[0], ends[1])
                                                     : zr::exclusive_range(ends[0], ends[1], ends[2]);
    if (ir::contains(stmt, Kind::Try) && range.count > 16) return header_loop(stmt);
    if (range.count > kMostUnrolledPasses) throw OutOfReach{"a loop whose length varies, or is long", sequence[1].at};
    for (std::uint64_t i = 0; i < range.count; ++i) items.push_back({terms_.number(range[i])});
  }
  for (const Value& item : items) {
    frame_.locals[stmt.id] = item;
    block(stmt.body);
  }
}

/// One pass, with a variable for the item, stands for them all.
void SymbolicRun::header_loop(const Stmt& stmt) {
  const Expr& range = stmt.exprs[0];
  const Term first = scalar(range[0]);
  const Term last = scalar(range[1]);
  const Term item = terms_.variable("move", std::max(terms_[first].bits, terms_[last].bits));
  const SymbolicMove outer = move_;
  const Term before = active_;
  move_.variables.push_back(item);
  move_.ends.insert(move_.ends.end(), {first, last});
  active_ = terms_.all({before, in_range(item, range)});
  frame_.locals[stmt.id] = {item};
  block(stmt.body);
  move_ = outer;
  active_ = before;
}

void SymbolicRun::settle(const Stmt& stmt) {
  const std::vector<Expr>& bounds = program_.fields[static_cast<std::size_t>(stmt.id)].bounds;
  if (bounds.empty()) return;
  const Term number = scalar(stmt.exprs[0]);
  fault_if(terms_.any({terms_.less(number, scalar(bounds[0])), terms_.less(scalar(bounds[1]), number)}));
}

void SymbolicRun::emit(const Stmt& stmt) {
  State child = start_;
  for (std::size_t i = 0; !stmt.is(Kind::Split) && i < program_.fields.size(); ++i) {
    child[program_.params.size() + i] = scalar(stmt.is(Kind::Part) ? stmt.exprs[i + 1] : program_.field(i));
  }
  child.back() = scalar(stmt.exprs[0]);
  if (stmt.is(Kind::Part)) {
    if (active_ != move_.is_legal) throw OutOfReach{"a split into a varying number of parts", stmt.at};
    return move_.parts.push_back(std::move(child));
  }
  move_.is_legal = active_;
  move_.again = scalar(stmt.exprs[2]);
  move_.parts.assign(stmt.is(Kind::Emit) ? 1 : 0, child);
  block(stmt.body);
  moves_->push_back(move_);
}

SymbolicRun::Value SymbolicRun::value_if(Term condition, const Expr& expr) {
  const Term before = std::exchange(active_, terms_.all({active_, condition}));
  Value result = value(expr);
  active_ = before;
  return result;
}

SymbolicRun::Value SymbolicRun::constant(const Datum& datum, const lang::Location& at) {
  if (datum.is_text()) throw OutOfReach{"text", at};
  if (datum.kind() == Datum::Kind::Dict) throw OutOfReach{"a dict", at};
  Value result{datum.is_scalar() ? terms_.number(datum.number()) : 0};
  datum.for_each_item([&](const Datum& item) { result.items.push_back(constant(item, at)); });
  return result;
}

SymbolicRun::Value SymbolicRun::value(const Expr& expr) {
  const auto id = static_cast<std::size_t>(expr.id);
  // What was assigned under the condition that holds now needs no cases.
  const auto as_reached = [&](Term term) {
    return terms_[term].op == Op::Select && terms_[term].operands[0] == active_ ? terms_[term].operands[1] : term;
  };
  const auto operands = [&] {
    std::vector<Value> values;
    values.reserve(expr.operands.size());
    for (const Expr& operand : expr.operands) values.push_back(value(operand));
    return values;
  };
  switch (expr.op) {
    case Op::Constant: return constant(expr.value, expr.at);
    case Op::Local:
      return expr.type.is_scalar() ? Value{as_reached(frame_.locals[expr.id].term)} : frame_.locals[expr.id];
    case Op::Field: return {as_reached(state_[program_.params.size() + id])};
    case Op::Param:
      return expr.type.is_scalar() ? Value{state_[id]} : throw OutOfReach{"a param that is not a number", expr.at};
    case Op::Turn: return {state_.back()};
    case Op::Const: return call(program_.helpers[static_cast<std::size_t>(program_.consts[id].function.value())], {});
    case Op::Call: return call(program_.helpers[id], operands());
    case Op::List:
    case Op::Tuple:
      if (expr.type.is_keyed()) throw OutOfReach{"a set or a dict", expr.at};
      return {0, operands()};
    case Op::Member: return value(expr[0]).items.at(id);
    case Op::Index: return item(expr);
    case Op::Items:
    case Op::Convert:
      if (expr.type.is_keyed() || (expr.type.is_tuple() && !expr[0].type.is_tuple()))
        throw OutOfReach{"a set, a dict or a tuple of a list", expr.at};
      return value(expr[0]);
    case Op::Select: {
      const Term test = scalar(expr[0]);
      const Value then = value_if(test, expr[1]);
      return merged(test, then, value_if(terms_.negation(test), expr[2]));
    }
    default:
      if (!expr.type.is_scalar()) throw OutOfReach{"'" + std::string(ir::info_of(expr.op).name) + "'", expr.at};
      return {operation(expr)};
  }
}

SymbolicRun::Value SymbolicRun::item(const Expr& expr) {
  const std::vector<Value> items = value(expr[0]).items;
  const Term given = scalar(expr[1]);
  const Term size = terms_.number(std::ssize(items));
  const Term index = terms_.select(terms_.less(given, terms_.number(0)), terms_.make(Op::Add, {given, size}), given);
  fault_if(terms_.any({terms_.less(index, terms_.number(0)), terms_.at_most(size, index)}));
  if (items.empty()) throw OutOfReach{"an item of an empty list", expr.at};
  Value result = items.back();
  for (std::size_t i = items.size() - 1; i-- > 0;)
    result = merged(terms_.equal(index, terms_.number(i)), items[i], result);
  return result;
}

Term SymbolicRun::are_equal(const Value& a, const Value& b) {
  if (a.items.size() != b.items.size()) return terms_.number(0);
  std::vector<Term> all{a.items.empty() ? terms_.equal(a.term, b.term) : terms_.number(1)};
  for (std::size_t i = 0; i < a.items.size(); ++i) all.push_back(are_equal(a.items[i], b.items[i]));
  return terms_.all(all);
}

Term SymbolicRun::in_range(Term number, const Expr& range) {
  const Term first = scalar(range[0]);
  const Term last = scalar(range[1]);
  if (range.is(Op::Through)) return terms_.all({terms_.at_most(first, number), terms_.at_most(number, last)});
  if (!range[2].is_number()) throw OutOfReach{"a range whose step varies", range[2].at};
  const Wide step = range[2].number();
  const Term offset =
      terms_.make(Op::Modulo, {terms_.make(Op::Subtract, {number, first}), terms_.number(step < 0 ? -step : step)});
  return terms_.all({step > 0 ? terms_.at_most(first, number) : terms_.at_most(number, first),
                     step > 0 ? terms_.less(number, last) : terms_.less(last, number),
                     step * step == 1 ? terms_.number(1) : terms_.equal(offset, terms_.number(0))});
}

Term SymbolicRun::ask(const Expr& expr) {
  bool is_this_position = scalar(expr[0]) == start_.back() && query.value_or(expr.id) == expr.id;
  for (std::size_t i = 0; i < program_.fields.size(); ++i)
    is_this_position &= scalar(expr[i + 1]) == start_[program_.params.size() + i];
  if (!is_this_position) throw OutOfReach{"a query about another position, or two kinds of value", expr.at};
  query = expr.id;
  return asked;
}

Term SymbolicRun::operation(const Expr& expr) {
  switch (expr.op) {
    case Op::Ask: return ask(expr);
    case Op::And:
    case Op::Or: {
      const Term first = scalar(expr[0]);
      return terms_.make(expr.op, {first, value_if(expr.is(Op::And) ? first : terms_.negation(first), expr[1]).term});
    }
    case Op::Equal:
    case Op::NotEqual: {
      const Term same = are_equal(value(expr[0]), value(expr[1]));
      return expr.is(Op::Equal) ? same : terms_.negation(same);
    }
    case Op::InRange: return in_range(scalar(expr[0]), expr[1]);
    case Op::Length: return terms_.number(std::ssize(value(expr[0]).items));
    case Op::In:
    case Op::Sum: {
      const Value wanted = value(expr[0]);
      Term result = terms_.number(0);
      for (const Value& item : (expr.is(Op::In) ? value(expr[1]) : wanted).items)
        result =
            expr.is(Op::In) ? terms_.any({result, are_equal(wanted, item)}) : terms_.make(Op::Add, {result, item.term});
      return result;
    }
    default: break;
  }
  if (expr.operands.empty() || expr.operands.size() > 2 || !expr[0].type.is_scalar())
    throw OutOfReach{"'" + std::string(ir::info_of(expr.op).name) + "' on a collection", expr.at};
  const Term first = scalar(expr[0]);
  return arithmetic(expr, first, scalar(expr.operands.back()));
}

Term SymbolicRun::arithmetic(const Expr& expr, Term a, Term b) {
  const Term zero = terms_.number(0);
  const bool is_small_count = terms_.is_number(b) && terms_[b].value >= 0 && terms_[b].value < 64;
  switch (expr.op) {
    case Op::Divide:
    case Op::Modulo:
      if (terms_.is_number(b) && terms_[b].value < 0) {  // the quotient is that of -a by -b
        const auto minus = [&](Term term) { return terms_.make(Op::Subtract, {zero, term}); };
        const Term result = terms_.make(expr.op, {minus(a), minus(b)});
        return expr.is(Op::Divide) ? result : minus(result);
      }
      fault_if(terms_.at_most(b, zero));  // a variable that is negative is no fault, but is not covered either
      [[fallthrough]];
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::Less: return terms_.make(expr.op, {a, b});
    case Op::Not:
    case Op::Isqrt: return terms_.make(expr.op, {a});
    case Op::LessEqual: return terms_.at_most(a, b);
    case Op::Greater: return terms_.less(b, a);
    case Op::GreaterEqual: return terms_.at_most(b, a);
    case Op::Min: return terms_.select(terms_.less(b, a), b, a);
    case Op::Max: return terms_.select(terms_.less(a, b), b, a);
    case Op::Abs: return terms_.select(terms_.less(a, zero), terms_.make(Op::Subtract, {zero, a}), a);
    case Op::Invert: return terms_.make(Op::Subtract, {terms_.number(-1), a});
    case Op::Natural: fault_if(terms_.less(a, zero)); return a;
    case Op::ShiftLeft:
    case Op::ShiftRight:
      if (!is_small_count) break;
      return terms_.make(expr.is(Op::ShiftLeft) ? Op::Multiply : Op::Divide,
                         {a, terms_.number(Wide{1} << terms_[b].value)});
    case Op::Power: {
      if (!is_small_count) break;
      Term power = terms_.number(1);
      for (Wide i = 0; i < terms_[b].value; ++i) power = terms_.make(Op::Multiply, {power, a});
      return power;
    }
    default: break;
  }
  const std::optional<Wide> known =
      terms_.is_number(a) && terms_.is_number(b)
          ? ir::computed_wide(expr.op, terms_[a].value, expr.operands.size() > 1 ? terms_[b].value : 0)
          : std::nullopt;
  return known ? terms_.number(*known)
               : throw OutOfReach{"'" + std::string(ir::info_of(expr.op).name) + "' of a variable", expr.at};
}

}  // namespace zermelo::proof
