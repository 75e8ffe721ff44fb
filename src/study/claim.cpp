#include "study/claim.hpp"

#include "lang/display.hpp"
#include "lang/operations.hpp"

namespace zermelo {
namespace {

std::vector<std::string> sides_of(Survey& survey, const lang::Function& claim) {
  const lang::Expr& whole = claim.body[0].exprs[0];
  if (!whole.is(lang::Expr::Kind::Compare) || whole.comparisons != std::vector{lang::Op::Equal}) return {};
  std::vector<std::string> sides;
  for (const lang::Expr& operand : whole.operands) {
    lang::Function side = claim;
    side.body[0].exprs[0] = operand;
    sides.push_back(lang::displayed(survey.program(), survey.evaluate(side), operand.type));
  }
  return sides;
}

}  // namespace

Verdict check_claim(Survey& survey, const std::string& claim) {
  const lang::Function condition = lang::read_claim(survey.program(), claim);
  Verdict verdict;
  verdict.stopped = until_limit([&] {
    survey.for_each_point([&](const Point& point) {
      const Position position = survey.position();  // a point outside its type is an error even if the claim ignores it
      const bool holds = lang::is_true(survey.evaluate(condition));
      ++verdict.checked;
      if (holds) return true;
      verdict.counterexample = {point, position, {}, sides_of(survey, condition)};
      verdict.counterexample->value = survey.oracle().solver.value(position);
      return false;
    });
  });
  return verdict;
}

}  // namespace zermelo
