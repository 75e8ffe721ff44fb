#include "language/terms.hpp"

#include <algorithm>
#include <numeric>

namespace zermelo::lang {

std::optional<Terms::Id> Terms::of(const Expr& expr) {
  using Kind = Expr::Kind;
  constexpr std::size_t kMostOperands = 8;
  const bool binds = expr.is(Kind::Block) || expr.is(Kind::Comprehension) || expr.is(Kind::Lambda);
  const bool is_helper = expr.binding.is(Binding::Kind::Helper);
  const bool reads_input =
      is_input_output(expr.builtin) || (is_helper && program_.helper(expr.binding).effects.input_output.is_known());
  if (binds || reads_input || is_query(expr.builtin) || expr.operands.size() > kMostOperands) return std::nullopt;
  std::vector<Id> operands;
  for (const Expr& operand : expr.operands) {
    const std::optional<Id> id = operand.is_written() ? std::nullopt : of(operand);
    if (!id) return std::nullopt;
    operands.push_back(*id);
  }
  return numbered(expr, operands);
}

Terms::Id Terms::of_number(std::int64_t number) {
  return numbered({.kind = Expr::Kind::Number, .at = {}, .number = number}, {});
}

std::optional<Terms::Literal> Terms::literal_of(const Expr& condition) {
  const Op op = condition.comparisons.size() == 1 ? condition.comparisons[0] : Op::Add;
  const auto negated_if = [](bool negates, std::optional<Literal> literal) {
    if (literal && negates) literal->second = !literal->second;
    return literal;
  };
  if (condition.is(Expr::Kind::Not)) return negated_if(true, literal_of(condition[0]));
  if (is_membership(op)) return negated_if(op == Op::NotIn, membership(condition[0], condition[1]));
  if (op != Op::Equal && op != Op::NotEqual) {
    const std::optional<Id> id = of(condition);
    return id ? std::optional(Literal(*id, true)) : std::nullopt;
  }
  if (condition[1].is(Expr::Kind::Number) && condition[0].type.is_number()) {
    const bool is_bit = condition[0].binding.is(Binding::Kind::Turn) || condition[0].type == kBool;
    if (condition[1].number == 0) return negated_if(op == Op::Equal, literal_of(condition[0]));
    if (condition[1].number == 1 && is_bit) return negated_if(op == Op::NotEqual, literal_of(condition[0]));
  }
  return negated_if(op == Op::Equal, inequality(condition[0], condition[1]));
}

std::optional<Terms::Literal> Terms::inequality(const Expr& a, const Expr& b) {
  const std::optional<Id> left = of(a);
  const std::optional<Id> right = of(b);
  if (!left || !right) return std::nullopt;
  const std::pair<Id, Id> both = std::minmax(*left, *right);
  const Expr equality{.kind = Expr::Kind::Compare, .at = {}, .comparisons = {Op::Equal}};
  equalities_[both] = numbered(equality, {both.first, both.second});
  return inequality(*left, *right);
}

std::optional<Terms::Literal> Terms::inequality(Id a, Id b) const {
  const auto found = equalities_.find(std::minmax(a, b));
  return found == equalities_.end() ? std::nullopt : std::optional(Literal(found->second, false));
}

std::optional<Terms::Literal> Terms::membership(const Expr& key, const Expr& collection) {
  const std::optional<Id> left = of(key);
  const std::optional<Id> right = of(collection);
  if (!left || !right) return std::nullopt;
  return Literal(numbered({.kind = Expr::Kind::Compare, .at = {}, .comparisons = {Op::In}}, {*left, *right}), true);
}

Terms::Id Terms::numbered(const Expr& expr, const std::vector<Id>& operands) {
  const bool is_number = expr.is(Expr::Kind::Number) || expr.is(Expr::Kind::Truth);
  const auto [entry, is_new] =
      ids_.emplace(Spelling(is_number ? Expr::Kind::Number : expr.kind, expr.op, expr.comparisons, expr.builtin,
                            expr.binding, expr.number, expr.text, operands),
                   static_cast<Id>(terms_.size()));
  if (!is_new) return entry->second;
  Term term;
  term.kind = expr.kind;
  if (expr.is(Expr::Kind::Name)) term.variables.insert(expr.binding);
  for (const Id operand : operands) term.variables.insert(variables_of(operand).begin(), variables_of(operand).end());
  if (expr.binding.is(Binding::Kind::Helper) || expr.binding.is(Binding::Kind::Const)) {
    const Effects& effects = expr.is(Expr::Kind::Name) ? program_.global(expr.binding).value->effects
                                                       : program_.helper(expr.binding).effects;
    for (const int param : effects.params) term.variables.insert({Binding::Kind::Param, param});
    for (const int field : effects.fields) term.variables.insert({Binding::Kind::Field, field});
  }
  find_sum(expr, operands, entry->second, term);
  terms_.push_back(std::move(term));
  return entry->second;
}

/// `a % m` is `a` plus some multiple of m, and `a ^ 1` is `a + 1` plus some multiple of 2.
void Terms::find_sum(const Expr& expr, const std::vector<Id>& operands, Id id, Term& term) const {
  const auto is_small = [](const Expr& number) {
    constexpr std::int64_t kLargest = 1 << 20;
    return (number.is(Expr::Kind::Number) || number.is(Expr::Kind::Truth)) && number.number > -kLargest &&
           number.number < kLargest;
  };
  const auto add = [&](std::size_t operand, std::int64_t sign) {
    const Term& part = terms_[static_cast<std::size_t>(operands[operand])];
    term.constant += sign * part.constant;
    for (const auto& [unknown, multiple] : part.multiples) term.multiples[unknown] += sign * multiple;
  };
  const bool is_arithmetic = expr.is(Expr::Kind::Binary) && expr.type.is_number();
  if (is_small(expr)) {
    term.constant = expr.number;
  } else if (is_arithmetic && (expr.op == Op::Add || expr.op == Op::Subtract)) {
    add(0, 1);
    add(1, expr.op == Op::Add ? 1 : -1);
  } else if (is_arithmetic && expr.op == Op::Modulo && is_small(expr[1])) {
    add(0, 1);
    term.multiples[id] = expr[1].number;
  } else if (is_arithmetic && expr.op == Op::Xor && is_small(expr[1]) && expr[1].number == 1) {
    add(0, 1);
    term.constant += 1;
    term.multiples[id] = 2;
  } else {
    term.multiples[id] = 1;
  }
}

bool Terms::is_injective(Id term) const {
  const std::map<Id, std::int64_t>& multiples = terms_[static_cast<std::size_t>(term)].multiples;
  if (multiples.size() != 1 || multiples.begin()->second == 0) return false;
  return terms_[static_cast<std::size_t>(multiples.begin()->first)].kind == Expr::Kind::Name;
}

/// Their difference cannot be 0 if the divisor that its multiples share does not divide its constant.
bool Terms::differ(Id a, Id b) const {
  const Term& first = terms_[static_cast<std::size_t>(a)];
  const Term& second = terms_[static_cast<std::size_t>(b)];
  if (first.kind == Expr::Kind::Text && second.kind == Expr::Kind::Text) return a != b;
  // A negative index counts from the end.
  if (first.multiples.empty() && second.multiples.empty() && (first.constant < 0) != (second.constant < 0))
    return false;
  std::map<Id, std::int64_t> difference = first.multiples;
  for (const auto& [unknown, multiple] : second.multiples) difference[unknown] -= multiple;
  std::int64_t divisor = 0;
  for (const auto& entry : difference) divisor = std::gcd(divisor, entry.second);
  const std::int64_t constant = first.constant - second.constant;
  return divisor == 0 ? constant != 0 : constant % divisor != 0;
}

}  // namespace zermelo::lang
