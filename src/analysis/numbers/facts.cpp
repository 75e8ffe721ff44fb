#include "analysis/numbers/facts.hpp"

#include <algorithm>

namespace zermelo::analysis {
namespace {

constexpr int kDeepestCases = 7;
constexpr int kDeepestBoundCases = 4;

/// The value whose bounds are sought. No variable has this number.
Expr sought() { return ir::named(Op::Local, -1, ir::kInt); }

}  // namespace

int Facts::unknown_for(const Expr& atom) {
  const auto found = std::ranges::find_if(atoms_, [&](const auto& known) { return *known == atom; });
  const auto unknown = static_cast<int>(found - atoms_.begin());
  if (found != atoms_.end()) return unknown;
  atoms_.push_back(std::make_shared<const Expr>(atom));
  add_axioms(atom);
  return unknown;
}

void Facts::assume_nonnegative(const Linear& value) {
  Inequalities::Terms terms;
  for (const auto& [atom, factor] : value.terms) terms.emplace_back(unknown_for(atom), factor);
  std::ranges::sort(terms);
  inequalities_.add(std::move(terms), value.constant);
}

void Facts::assume_comparison(Op op, const Expr& a, const Expr& b) {
  if (op == Op::Greater) return assume_comparison(Op::Less, b, a);
  if (op == Op::GreaterEqual) return assume_comparison(Op::LessEqual, b, a);
  if (op == Op::NotEqual) {
    if (plainly_proves(at_most(a, b))) return assume_comparison(Op::Less, a, b);
    return plainly_proves(at_most(b, a)) ? assume_comparison(Op::Less, b, a) : assume(either(below(a, b), below(b, a)));
  }
  if (op == Op::Equal) assume_comparison(Op::LessEqual, b, a);
  Linear gap = Linear::of(b);
  if (gap.add(Linear::of(a), -1) && gap.add({{}, op == Op::Less ? -1 : 0})) assume_nonnegative(gap);
}

void Facts::assume_in_range(const Expr& value, const Expr& range) {
  if (range.is(Op::Through)) return assume(both(at_most(range[0], value), at_most(value, range[1])));
  const Expr upwards = both(at_most(range[0], value), below(value, range[1]));
  const Expr downwards = both(at_most(value, range[0]), below(range[1], value));
  const Expr& step = range[2].is(Op::NonzeroStep) ? range[2][0] : range[2];
  assume(plainly_proves(at_least(step, 0))            ? upwards
         : plainly_proves(below(step, ir::number(0))) ? downwards
                                                      : either(upwards, downwards));
}

void Facts::assume(const Expr& condition) {
  const bool is_logic = condition.type == ir::kBool;
  if (condition.is_number()) return inequalities_.add({}, condition.number() != 0 ? 0 : -1);
  if (condition.is(Op::Not)) return assume_not(condition[0]);
  if (condition.is(Op::And) || (is_logic && condition.is(Op::BitAnd))) {
    assume(condition[0]);
    return assume(condition[1]);
  }
  if (condition.is(Op::Or)) return open_.push_back(std::make_shared<const Expr>(condition));
  if (condition.is(Op::InRange)) return assume_in_range(condition[0], condition[1]);
  if (condition.is(Op::In) && condition[0].is(Op::Local)) {
    sequence_of_.emplace(condition[0].id, std::make_shared<const Expr>(condition[1]));
    if (condition[0].type.is_number()) add_item_axioms(condition[0]);
    return assume(at_least(ir::length(condition[1]), 1));
  }
  if (ir::is_comparison(condition.op) && condition[0].type.is_scalar())
    return assume_comparison(condition.op, condition[0], condition[1]);
  assume_comparison(Op::NotEqual, condition, ir::number(0));
}

void Facts::assume_not(const Expr& condition) {
  if (condition.is(Op::And)) return assume(either(ir::negation(condition[0]), ir::negation(condition[1])));
  if (condition.is(Op::Or)) return assume(both(ir::negation(condition[0]), ir::negation(condition[1])));
  if (condition.is(Op::InRange) && condition[1].is(Op::Through))
    return assume(either(below(condition[0], condition[1][0]), below(condition[1][1], condition[0])));
  assume_comparison(Op::Equal, condition, ir::number(0));
}

bool Facts::plainly_proves(const Expr& condition) {
  if (condition.is_number()) return condition.number() != 0;
  // The atoms are met here, so that their axioms are added once and stay.
  for (const Expr& side : condition.operands) {
    for (const auto& [atom, factor] : Linear::of(side).terms) unknown_for(atom);
  }
  Facts denial = *this;
  denial.assume(ir::negation(condition));
  return denial.inequalities_.is_contradictory();
}

bool Facts::is_refuted(int cases_left) const {
  if (inequalities_.is_contradictory()) return true;
  if (open_.empty() || cases_left == 0) return false;
  return std::ranges::all_of(open_.back()->operands, [&](const Expr& side) {
    Facts one_case = *this;
    one_case.open_.pop_back();
    one_case.assume(side);
    return one_case.is_refuted(cases_left - 1);
  });
}

bool Facts::proves(const Expr& condition) const {
  return std::ranges::all_of(conjuncts_of(condition), [&](const Expr& part) {
    if (part.is_number() && part.number() != 0) return true;
    Facts denial = *this;
    denial.assume(ir::negation(part));
    return denial.is_refuted(kDeepestCases);
  });
}

void Facts::collect_bounds(int unknown, int cases_left, std::vector<std::vector<Bound>>& cases) const {
  if (inequalities_.is_contradictory()) return;
  if (!open_.empty() && cases_left > 0) {
    for (const Expr& side : open_.back()->operands) {
      Facts one_case = *this;
      one_case.open_.pop_back();
      one_case.assume(side);
      one_case.collect_bounds(unknown, cases_left - 1, cases);
    }
    return;
  }
  std::vector<int> others;
  std::vector<int> fields;
  for (int i = 0; i < std::ssize(atoms_); ++i) {
    const Expr& atom = *atoms_[static_cast<std::size_t>(i)];
    if (i != unknown && !is_state_free(atom)) (atom.is(Op::Field) ? fields : others).push_back(i);
  }
  // A bound may be best told by the fields, as in x - 1, or without them, as in len(a) for x + 1 where x < len(a).
  Inequalities rest = inequalities_;
  std::vector<Bound> bounds;
  for (rest.eliminate(others);; fields.pop_back()) {
    for (const auto& [terms, constant] : rest.rows()) {
      Bound bound{{{}, constant}, 0};
      for (const auto& [other, factor] : terms)
        (other == unknown ? bound.divisor : bound.numerator.terms[*atoms_[static_cast<std::size_t>(other)]]) = factor;
      bound.divisor = -bound.divisor;
      if (bound.divisor > 0 && std::ranges::find(bounds, bound) == bounds.end()) bounds.push_back(std::move(bound));
    }
    if (fields.empty()) break;
    rest.eliminate({fields.back()});
  }
  if (std::ranges::find(cases, bounds) == cases.end()) cases.push_back(std::move(bounds));
}

std::vector<std::vector<Bound>> Facts::upper_bounds(const Expr& value) const {
  Facts named = *this;
  named.assume(at_most(sought(), value));
  std::vector<std::vector<Bound>> cases;
  const int unknown = named.unknown_for(sought());
  named.collect_bounds(unknown, kDeepestBoundCases, cases);
  return cases;
}

}  // namespace zermelo::analysis
