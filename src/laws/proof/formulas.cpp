#include "laws/proof/formulas.hpp"

namespace zermelo::proof {
namespace {

using symbolic::Executor;
using symbolic::Unsupported;

constexpr std::uint64_t kMostSymbolicSteps = 50'000;

}  // namespace

Formulas::Formulas(Terms& terms, const ir::Program& program, State state)
    : terms_(terms), program_(program), start_(std::move(state)), faults_(terms.number(0)) {}

Executor Formulas::executor() {
  std::vector<symbolic::Value> fields;
  for (std::size_t i = program_.params.size(); i + 1 < start_.size(); ++i) fields.push_back({number_of(start_[i])});
  const auto global = [this](const ir::Expr& expr) -> std::optional<symbolic::Value> {
    if (expr.is(Op::Const)) return std::nullopt;
    if (!expr.type.is_scalar()) throw Unsupported{"a param that is not a number", expr.at};
    return symbolic::Value{number_of(start_[static_cast<std::size_t>(expr.id)])};
  };
  return {program_, *this, {std::move(fields), number_of(start_.back()), global}, kMostSymbolicSteps};
}

Term Formulas::result_of(const ir::Function& function) {
  Number result;  // it stays 0 if the function always faults
  executor().for_each_result(function, [&](Number found) { result = found; });
  return term_of(result);
}

Term Formulas::value_of(const ir::Expr& expr) {
  return result_of({.result = expr.type, .body = {{ir::Stmt::Kind::Return, {expr}}}});
}

State Formulas::child(const Executor::Move& move) {
  State state(start_.begin(), start_.begin() + std::ssize(program_.params));
  for (const Number field : symbolic::cells_of(move.fields)) state.push_back(term_of(field));
  state.push_back(term_of(move.turn));
  return state;
}

void Formulas::add_moves(const ir::Function& rule, std::vector<SymbolicMove>& moves) {
  std::vector<std::pair<Number, State>> parts;
  executor().for_each_move(rule, [&](const Executor::Move& move) {
    if (move.kind != Executor::Move::Kind::Sum) parts.emplace_back(move.is_made, child(move));
    if (move.kind == Executor::Move::Kind::Part) return;
    SymbolicMove& whole = moves.emplace_back(move_);
    whole.is_legal = term_of(move.is_made);
    whole.again = term_of(move.again);
    for (auto& [is_there, part] : std::exchange(parts, {})) {
      if (is_there != move.is_made) throw Unsupported{"a split into a varying number of parts", move.at};
      whole.parts.push_back(std::move(part));
    }
  });
}

symbolic::Number Formulas::number_of(Term term) const {
  const bool is_constant = terms_.is_number(term) && ir::fits_64_bits(terms_[term].value);
  return is_constant ? Number{static_cast<std::int64_t>(terms_[term].value)} : Number{term, true};
}

symbolic::Number Formulas::apply(Op op, Number a, Number b) { return number_of(applied(op, term_of(a), term_of(b))); }

Term Formulas::applied(Op op, Term a, Term b) {
  const auto minus = [&](Term term) { return terms_.make(Op::Subtract, {terms_.number(0), term}); };
  const bool is_small_count = terms_.is_number(b) && terms_[b].value >= 0 && terms_[b].value < 64;
  switch (op) {
    case Op::Equal: return terms_.is_truth(a) && terms_.is_number(b, 0) ? terms_.negation(a) : terms_.equal(a, b);
    case Op::Divide:
    case Op::Modulo:
      if (terms_.is_number(b) && terms_[b].value < 0) {  // the quotient is that of -a by -b
        const Term result = terms_.make(op, {minus(a), minus(b)});
        return op == Op::Divide ? result : minus(result);
      }
      [[fallthrough]];
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
    case Op::Less: return terms_.make(op, {a, b});
    case Op::Isqrt: return terms_.make(op, {a});
    case Op::ShiftLeft:
    case Op::ShiftRight:
      if (!is_small_count) break;
      return terms_.make(op == Op::ShiftLeft ? Op::Multiply : Op::Divide,
                         {a, terms_.number(Wide{1} << terms_[b].value)});
    case Op::Power: {
      if (!is_small_count) break;
      Term power = terms_.number(1);
      for (Wide i = 0; i < terms_[b].value; ++i) power = terms_.make(Op::Multiply, {power, a});
      return power;
    }
    default: break;
  }
  throw Unsupported{"'" + std::string(ir::info_of(op).name) + "' of a variable"};
}

/// A variable that is negative is no fault as a divisor, but is not covered either.
symbolic::Number Formulas::precondition(Op op, Number /*a*/, Number b) {
  const Term divisor = term_of(b);
  const bool divides =
      (op == Op::Divide || op == Op::Modulo) && !(terms_.is_number(divisor) && terms_[divisor].value < 0);
  return divides ? number_of(terms_.less(terms_.number(0), divisor)) : Number{1};
}

/// The executor writes `and` and `or` as choices.
symbolic::Number Formulas::select(Number condition, Number a, Number b) {
  const auto is_truth = [&](Number number) { return number.is(0) || number.is(1) || terms_.is_truth(term_of(number)); };
  const Term test = term_of(condition);
  if (!is_truth(condition) || !is_truth(a) || !is_truth(b) || (a.is_term && b.is_term))
    return number_of(terms_.select(test, term_of(a), term_of(b)));
  const Term reaches_other = a.is_term ? test : terms_.negation(test);
  const Term other = term_of(a.is_term ? a : b);
  return number_of((a.is_term ? b : a).is(0) ? terms_.all({reaches_other, other})
                                             : terms_.any({terms_.negation(reaches_other), other}));
}

std::pair<std::int64_t, std::int64_t> Formulas::range(Number /*term*/) {
  throw Unsupported{"a loop, a step or a slice whose length varies"};
}

void Formulas::explore(const std::function<void()>& run) {
  const SymbolicMove outer = move_;
  run();
  move_ = outer;
}

void Formulas::require(Number holds, Number is_reached) {
  faults_ = terms_.any({faults_, terms_.all({term_of(is_reached), terms_.negation(term_of(holds))})});
}

symbolic::Number Formulas::any_item(const ir::Stmt& /*loop*/, const ir::Expr& /*variable*/,
                                    std::span<const Number> sequence) {
  const Term first = term_of(sequence[0]);
  const Term last = term_of(sequence[1]);
  move_.variables.push_back(terms_.variable("move", std::max(terms_[first].bits, terms_[last].bits)));
  move_.ends.insert(move_.ends.end(), {first, last});
  return number_of(move_.variables.back());
}

symbolic::Number Formulas::ask(const ir::Expr& expr, std::span<const Number> state) {
  bool is_this_position = term_of(state[0]) == start_.back() && query.value_or(expr.id) == expr.id;
  for (std::size_t i = 1; i < state.size(); ++i)
    is_this_position &= term_of(state[i]) == start_[program_.params.size() + i - 1];
  if (!is_this_position) throw Unsupported{"a query about another position, or two kinds of value", expr.at};
  query = expr.id;
  return number_of(asked);
}

}  // namespace zermelo::proof
