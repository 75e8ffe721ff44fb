// A count that has been only 0, 2, 4 and 6 fits `count % 3 == 1` as well as `count == 4`. So each remainder gets a twin
// of the law, in which its number stops growing just short of two periods. If no test can refute the twin, no test has
// seen the period.
#include "laws/refutation/repetition.hpp"

#include "language/nodes.hpp"

namespace zermelo::guess {
namespace {

constexpr std::int64_t kLongestPeriodTested = INT32_MAX;

/// A parity is left out: it is the one period that every game of turns has reason for.
bool is_periodic(const lang::Expr& expr) {
  return expr.is(lang::Expr::Kind::Binary) && expr.op == lang::Op::Modulo && expr[1].is(lang::Expr::Kind::Number) &&
         expr[1].number > 2 && expr[1].number <= kLongestPeriodTested;
}

lang::Expr bounded(lang::Builtin extreme, lang::Expr number, std::int64_t bound) {
  lang::Expr limit = lang::number_node(bound, number.at);
  limit.type = lang::kInt;
  lang::Expr call = lang::builtin_node(extreme, limit.at, lang::listed(std::move(number), limit));
  call.type = lang::kInt;
  return call;
}

/// Stops the number under one remainder at `short_by` less than two periods.
void cap(lang::Function& formula, std::size_t remainder, std::int64_t short_by) {
  std::size_t passed = 0;
  lang::rewrite(formula, [&](lang::Expr& expr) {
    if (!is_periodic(expr) || passed++ != remainder) return;
    const std::int64_t most = 2 * expr[1].number - short_by;
    expr[0] = bounded(lang::Builtin::Max, bounded(lang::Builtin::Min, std::move(expr[0]), most), -most);
  });
}

}  // namespace

Repetition test_repetition(SweepRunner& runner, Attack& attack, const Solved& sweep, Law& law, Domain& domain) {
  std::size_t remainders = 0;
  lang::walk_expressions(law.formula(), [&](const lang::Expr& expr) { remainders += is_periodic(expr) ? 1U : 0U; });
  bool has_attacked = false;
  for (std::size_t remainder = 0; remainder < remainders; ++remainder) {
    // One of the two may stop at a residue that the law singles out.
    for (const std::int64_t short_by : {1, 2}) {
      Law twin(runner, law.query(), law.text(), [&](lang::Function& formula) { cap(formula, remainder, short_by); });
      const auto tells_them_apart = [&](const Solved::value_type& entry) {
        return twin.at(entry.first) != entry.second && law.at(entry.first) == entry.second;
      };
      if (std::ranges::any_of(sweep, tells_them_apart) || std::ranges::any_of(attack.beyond(), tells_them_apart))
        continue;
      if (!attack.on(twin, domain).refutation) return {false};
      has_attacked = true;
    }
  }
  return {true, has_attacked ? attack.on(law, domain).refutation : std::nullopt};
}

}  // namespace zermelo::guess
