#include "laws/synthesis/term_bank.hpp"

#include <xxhash.h>

namespace zermelo::laws {
namespace {

constexpr Int kLargestSmallNumber = 12;
constexpr Small kLeastDividend = 16;

/// On a few small numbers, a test for primes or a square root is only a short way to write a table.
bool shows_its_nature(const Operation& operation, const TermBank::Term& operand) {
  return std::max<Int>(operand.high, -Int{operand.low}) >= operation.least_range;
}

}  // namespace

TermBank::TermBank(const std::vector<Formula>& variables, const Sample& sample, const List& constants, std::size_t most,
                   int too_costly, Budget& budget, const std::function<bool(const Operation&)>& is_allowed)
    : variables_(variables),
      given_constants_(constants),
      budget_(budget),
      width_(sample.size()),
      most_(most),
      fresh_(width_),
      terms_(budget),
      values_(budget),
      seen_(budget) {
  List numbers = constants;
  for (Int number = 1; number <= kLargestSmallNumber; ++number) numbers.push_back(number);
  for (int cost = 0; cost < too_costly && !is_full(); ++cost) {
    by_cost_.emplace_back();
    for (const Int number : numbers) {
      if (cost_of_number(number) == cost)
        add({Term::Kind::Constant, cost, static_cast<std::uint32_t>(number)}, [&](std::size_t) { return number; });
    }
    for (std::uint32_t which = 0; which < variables.size(); ++which) {
      const Formula& variable = variables[which];
      if (variable.cost == cost)
        add({Term::Kind::Variable, cost, which}, [&](std::size_t point) { return variable.at(sample.points[point]); });
    }
    for (std::uint32_t which = 0; which < operations().size(); ++which) {
      if (!is_allowed || is_allowed(operations()[which])) add_operations(cost, which);
    }
  }
}

std::span<const std::uint32_t> TermBank::costing(int cost) const {
  return cost < 0 || cost >= std::ssize(by_cost_) ? std::span<const std::uint32_t>()
                                                  : by_cost_[static_cast<std::size_t>(cost)];
}

bool TermBank::is_new(std::span<const Small> values, std::uint64_t salt) {
  const Word hash = XXH3_64bits_withSeed(values.data(), values.size_bytes(), salt) >> 1;
  return std::exchange(seen_[KeyView(&hash)], 1) == 0;
}

void TermBank::add(Term term, const std::function<Int(std::size_t)>& value_at) {
  for (std::size_t point = 0; point < width_; ++point) fresh_[point] = narrow(value_at(point));
  add(term);
}

/// Its values are in `fresh_`.
void TermBank::add(Term term) {
  if (++tries_ % 256 == 0) budget_.poll();
  const bool is_constant = term.kind == Term::Kind::Constant;
  if (!is_new(fresh_, is_constant ? 1 : term.is_truth ? 2 : 0)) return;
  term.low = INT32_MAX;
  term.high = INT32_MIN;
  for (std::size_t point = 0; point < width_; ++point) {
    if (fresh_[point] == kSmallUndefined) {
      term.undefined.add(point);
      continue;
    }
    term.low = std::min(term.low, fresh_[point]);
    term.high = std::max(term.high, fresh_[point]);
  }
  const bool is_useless = term.low >= term.high || 3 * static_cast<std::size_t>(term.undefined.size()) > 2 * width_;
  if (is_useless && !is_constant) return;
  term.is_leaf = term.kind == Term::Kind::Variable && variables_[term.which].is_leaf;
  if (!term.is_truth && !term.is_leaf)
    (is_constant ? constants_ : by_cost_.back()).push_back(static_cast<std::uint32_t>(terms_.size()));
  terms_.push_back(term);
  values_.append(fresh_);
}

void TermBank::add_operations(int cost, std::uint32_t which) {
  const Operation& operation = operations()[which];
  if (!operation.has(Operation::Terms)) return;
  const auto combine = [&](std::uint32_t left, std::uint32_t right) {
    if (is_full() || !shows_its_nature(operation, terms_[left])) return;
    operation.apply_to_all(values(left), values(right), fresh_.data(), width_);
    add({.kind = Term::Kind::Operation,
         .cost = cost,
         .which = which,
         .left = left,
         .right = right,
         .is_truth = operation.has(Operation::Truth)});
  };
  const int operands = cost - operation.cost;
  if (operation.arity == 1) {
    for (const std::uint32_t term : costing(operands)) combine(term, term);
    return;
  }
  const bool divides = op_of(operation) == ir::Op::Divide || op_of(operation) == ir::Op::Modulo;
  for (const std::uint32_t constant : constants_) {
    for (const std::uint32_t term : costing(operands - terms_[constant].cost)) {
      if ((!divides && !operation.has(Operation::Bounds)) || goes_well_past(term, terms_[constant].low))
        combine(term, constant);
    }
  }
  for (int share = 1; share < operands && !is_full(); ++share) {
    for (const std::uint32_t left : costing(share)) {
      for (const std::uint32_t right : costing(operands - share)) {
        // What a remainder or a quotient of two small numbers says, a comparison says plainly.
        const bool is_a_trick = divides && std::max(terms_[left].high, -terms_[left].low) < kLeastDividend;
        if (!is_a_trick && (!operation.has(Operation::Commutes) || left <= right)) combine(left, right);
      }
    }
  }
}

bool TermBank::is_bounded(std::size_t term) const {
  const Term& made = terms_[term];
  return made.kind == Term::Kind::Operation && operations()[made.which].has(Operation::Bounds) &&
         terms_[made.right].kind == Term::Kind::Constant;
}

bool TermBank::goes_well_past(std::size_t term, Small constant) const {
  const Term& made = terms_[term];
  return std::abs(constant) <= 2 || is_bounded(term) || std::max(made.high, -made.low) / 2 >= std::abs(constant);
}

Formula TermBank::formula(std::size_t term) const {
  const Term& made = terms_[term];
  switch (made.kind) {
    case Term::Kind::Constant: return number(made.which);
    case Term::Kind::Variable: return variables_[made.which];
    default: return applied(operations()[made.which], formula(made.left), formula(made.right));
  }
}

Test TermBank::test(std::size_t truth) const {
  return test_of(formula(truth), spell(operations()[terms_[truth].which].negation, {formula(terms_[truth].left)}));
}

}  // namespace zermelo::laws
