#include "analysis/numbers/linear.hpp"

#include <algorithm>

#include "base/runtime/integers.hpp"

namespace zermelo::analysis {
namespace {

constexpr zr::i128 kLargestCoefficient = zr::i128{1} << 31;
constexpr zr::i128 kLargestConstant = zr::i128{1} << 61;

bool is_within(zr::i128 value, zr::i128 limit) { return value >= -limit && value <= limit; }

std::optional<Linear> linear_parts(const Expr& expr) {
  if (expr.is_number())
    return is_within(expr.number(), kLargestConstant) ? std::optional(Linear{{}, expr.number()}) : std::nullopt;
  if (expr.is(Op::Natural)) return Linear::of(expr[0]);
  if (!expr.is(Op::Add) && !expr.is(Op::Subtract) && !expr.is(Op::Multiply)) return std::nullopt;
  Linear a = Linear::of(expr[0]);
  Linear b = Linear::of(expr[1]);
  if (!expr.is(Op::Multiply)) return a.add(b, expr.is(Op::Add) ? 1 : -1) ? std::optional(a) : std::nullopt;
  if (!a.terms.empty()) std::swap(a, b);
  if (!a.terms.empty()) return Linear{{{{Op::Multiply, ir::kInt, {a.expr(), b.expr()}, expr.at}, 1}}};
  Linear product;
  return product.add(b, a.constant) ? std::optional(product) : std::nullopt;
}

Expr canonical_atom(const Expr& expr) {
  if (ir::is_comparison(expr.op) && expr[0].type.is_number()) {
    if (Linear gap = Linear::of(expr[0]); gap.add(Linear::of(expr[1]), -1))
      return ir::compared(expr.op, gap.expr(), ir::number(0));
  }
  Expr atom{expr.op, expr.type, {}, expr.at, expr.id, expr.value};
  for (const Expr& operand : expr.operands) atom.operands.push_back(canonical(operand));
  return atom;
}

}  // namespace

Linear Linear::of(const Expr& expr) {
  if (std::optional<Linear> parts = linear_parts(expr)) return std::move(*parts);
  Expr atom = canonical_atom(expr);
  return atom.is_number() && !expr.is_number() ? of(atom) : Linear{{{std::move(atom), 1}}};
}

bool Linear::add(const Linear& other, std::int64_t times) {
  const zr::i128 sum = constant + static_cast<zr::i128>(other.constant) * times;
  if (!is_within(sum, kLargestConstant)) return false;
  constant = static_cast<std::int64_t>(sum);
  for (const auto& [atom, factor] : other.terms) {
    const zr::i128 total = coefficient(atom) + static_cast<zr::i128>(factor) * times;
    if (!is_within(total, kLargestCoefficient)) return false;
    terms[atom] = static_cast<std::int64_t>(total);
    if (total == 0) terms.erase(atom);
  }
  return true;
}

std::int64_t Linear::coefficient(const Expr& atom) const {
  const auto found = terms.find(atom);
  return found == terms.end() ? 0 : found->second;
}

Expr Linear::expr() const {
  Expr sum = ir::number(0);
  for (const bool is_added : {true, false}) {
    for (const auto& [atom, factor] : terms) {
      if (is_added != (factor > 0)) continue;
      Expr term = std::abs(factor) == 1 ? atom : times(std::abs(factor), atom);
      sum = !is_added ? minus(std::move(sum), std::move(term)) : sum.is_number() ? term : plus(std::move(sum), term);
    }
  }
  return constant == 0  ? sum
         : constant < 0 ? minus(std::move(sum), ir::number(-constant))
                        : plus(std::move(sum), ir::number(constant));
}

Expr canonical(const Expr& expr) { return expr.type.is_number() ? Linear::of(expr).expr() : canonical_atom(expr); }

bool is_state_free(const Expr& expr) {
  return !ir::any_within(
      expr, [](const Expr& inner) { return inner.is(Op::Field) || inner.is(Op::Local) || inner.is(Op::Turn); });
}

std::vector<Expr> conjuncts_of(const Expr& condition) {
  const bool is_neither = condition.is(Op::Not) && condition[0].is(Op::Or);
  if (!condition.is(Op::And) && !is_neither) return {condition};
  std::vector<Expr> all;
  for (const Expr& side : (is_neither ? condition[0] : condition).operands)
    std::ranges::move(conjuncts_of(is_neither ? ir::negation(side) : side), std::back_inserter(all));
  return all;
}

}  // namespace zermelo::analysis
