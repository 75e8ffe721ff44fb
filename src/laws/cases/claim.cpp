#include "laws/cases/claim.hpp"

#include "base/stopping.hpp"
#include "language/display.hpp"

namespace zermelo {
namespace {

std::vector<std::string> sides_of(SweepRunner& runner, const lang::Function& claim) {
  const lang::Expr& whole = claim.body[0].exprs[0];
  if (!whole.is(lang::Expr::Kind::Compare) || whole.comparisons != std::vector{lang::Op::Equal}) return {};
  std::vector<std::string> sides;
  for (const lang::Expr& operand : whole.operands) {
    lang::Function side = claim;
    side.body[0].exprs[0] = operand;
    side.result = operand.type;
    sides.push_back(lang::displayed(runner.program(), &runner.model().values(), runner.evaluate(side), operand.type));
  }
  return sides;
}

}  // namespace

Verdict check_claim(SweepRunner& runner, const std::string& claim) {
  const lang::Function condition = lang::read_claim(runner.program(), claim);
  Verdict verdict;
  verdict.stopped = until_stopped([&] {
    runner.for_each_point([&](const Point& point) {
      const Position position = runner.position();  // a point outside its type is an error even if the claim ignores it
      const bool holds = is_true(runner.evaluate(condition));
      ++verdict.checked;
      if (holds) return true;
      verdict.counterexample = {point, position, {}, sides_of(runner, condition)};
      verdict.counterexample->value = runner.oracle().solver.value(position);
      return false;
    });
  });
  return verdict;
}

}  // namespace zermelo
