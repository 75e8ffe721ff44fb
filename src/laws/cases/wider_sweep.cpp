#include "laws/cases/wider_sweep.hpp"

namespace zermelo::guess {
namespace {

using lang::Expr;

Expr arithmetic(lang::Op op, const Expr& left, const Expr& right) {
  return {.kind = Expr::Kind::Binary, .at = left.at, .operands = {left, right}, .op = op, .type = lang::kInt};
}

bool has_a_name(const Expr& expr) {
  return lang::any_within(
      expr, [](const Expr& part) { return part.is(Expr::Kind::Name) && !part.binding.is(lang::Binding::Kind::Const); });
}

/// `0..1` is a choice between two things rather than a size.
bool is_stretchable(const Expr& expr) {
  if (expr.calls(lang::Builtin::Range))
    return !has_a_name(expr[expr.operands.size() == 1 ? 0 : 1]) &&
           (expr.operands.size() < 3 || expr[2].is(Expr::Kind::Number));
  return expr.is(Expr::Kind::Range) && !has_a_name(expr[1]) && !(expr[1].is(Expr::Kind::Number) && expr[1].number <= 1);
}

std::vector<Expr*> ranges_in(lang::Sweep& sweep) {
  std::vector<Expr*> ranges;
  const std::function<void(Expr&)> visit = [&](Expr& expr) {
    if (is_stretchable(expr)) return ranges.push_back(&expr);
    std::ranges::for_each(expr.operands, visit);
  };
  for (lang::SweepClause& clause : sweep.clauses) visit(clause.sequence.body[0].exprs[0]);
  return ranges;
}

/// Makes a range `factor` times as long; or if it starts at a name, makes its end that many times as large.
void stretch(Expr& range, std::int64_t factor) {
  const auto number = [&](std::int64_t value) {
    return Expr{.kind = Expr::Kind::Number, .at = range.at, .number = value, .type = lang::kInt};
  };
  const bool from_zero = range.operands.size() == 1;
  const Expr first = from_zero || has_a_name(range[0]) ? number(0) : range[0];
  Expr& last = range[from_zero ? 0 : 1];
  last = arithmetic(lang::Op::Add, first,
                    arithmetic(lang::Op::Multiply, arithmetic(lang::Op::Subtract, last, first), number(factor)));
}

}  // namespace

std::vector<lang::Sweep> wider_sweeps(lang::Sweep sweep) {
  std::vector<lang::Sweep> sweeps;
  const std::size_t count = ranges_in(sweep).size();
  for (std::size_t i = 0; count > 1 && i < count; ++i) stretch(*ranges_in(sweeps.emplace_back(sweep))[i], 2);
  for (const std::int64_t factor : {count > 1 ? 2 : 0, count > 1 ? 4 : 8}) {
    if (count == 0 || factor == 0) continue;
    for (Expr* range : ranges_in(sweeps.emplace_back(sweep))) stretch(*range, factor);
  }
  return sweeps;
}

}  // namespace zermelo::guess
