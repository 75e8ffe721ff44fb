#include "analysis/numbers/facts.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "ir/print.hpp"

namespace zermelo::test {
namespace {

using ir::Expr;
using ir::Op;
using Fields = std::array<std::int64_t, 3>;

/// From the definitions. Nothing where Python would raise.
std::optional<std::int64_t> evaluated(const Expr& expr, const Fields& fields) {
  if (expr.is_number()) return expr.number();
  if (expr.is(Op::Field)) return fields[static_cast<std::size_t>(expr.id)];
  const std::optional<std::int64_t> first = evaluated(expr[0], fields);
  if (!first) return std::nullopt;
  const std::int64_t a = *first;
  if (expr.is(Op::Select)) return evaluated(expr[a != 0 ? 1 : 2], fields);
  if (expr.is(Op::And) || expr.is(Op::Or)) return (a != 0) == expr.is(Op::Or) ? a : evaluated(expr[1], fields);
  if (expr.is(Op::Not)) return a == 0;
  if (expr.is(Op::Abs)) return std::abs(a);
  if (expr.is(Op::Isqrt)) return a < 0 ? std::nullopt : std::optional(static_cast<std::int64_t>(std::sqrt(a)));
  const std::optional<std::int64_t> second = evaluated(expr[1], fields);
  if (!second) return std::nullopt;
  const std::int64_t b = *second;
  const auto only_if = [](bool is_defined, std::int64_t value) {
    return is_defined ? std::optional(value) : std::nullopt;
  };
  const auto quotient =
      static_cast<std::int64_t>(b == 0 ? 0 : std::floor(static_cast<double>(a) / static_cast<double>(b)));
  switch (expr.op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return only_if(b != 0, quotient);
    case Op::Modulo: return only_if(b != 0, a - b * quotient);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::BitXor: return a ^ b;
    case Op::ShiftRight: return only_if(b >= 0, a >> std::clamp<std::int64_t>(b, 0, 63));
    case Op::Clamp: return only_if(b >= 0, std::max<std::int64_t>(0, std::min(a < 0 ? a + b : a, b)));
    case Op::Offset: return only_if(-b <= a && a < b, a < 0 ? a + b : a);
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    default: return a >= b;
  }
}

class RandomClaims {
 public:
  explicit RandomClaims(unsigned seed) : random_(seed) {}

  Expr term(int depth) {
    if (depth == 0 || random_() % 4 == 0)
      return random_() % 3 == 0 ? ir::number(static_cast<std::int64_t>(random_() % 7) - 2)
                                : ir::named(Op::Field, static_cast<int>(random_() % 3), ir::kInt);
    constexpr Op kOps[] = {Op::Add,        Op::Add,   Op::Subtract, Op::Subtract, Op::Multiply, Op::Divide,
                           Op::Modulo,     Op::Min,   Op::Max,      Op::BitAnd,   Op::BitOr,    Op::BitXor,
                           Op::ShiftRight, Op::Clamp, Op::Offset,   Op::Abs,      Op::Isqrt,    Op::Select};
    const Op op = kOps[random_() % std::size(kOps)];
    if (op == Op::Select) return ir::make(op, ir::kInt, {condition(0), term(depth - 1), term(depth - 1)});
    if (op == Op::Abs || op == Op::Isqrt) return ir::make(op, ir::kInt, {term(depth - 1)});
    return ir::make(op, ir::kInt, {term(depth - 1), term(depth - 1)});
  }

  Expr condition(int depth) {
    constexpr Op kOps[] = {Op::Equal,        Op::NotEqual, Op::Less, Op::LessEqual, Op::LessEqual,
                           Op::GreaterEqual, Op::And,      Op::Or,   Op::Not};
    const Op op = kOps[random_() % (depth > 0 ? 9 : 6)];
    if (op == Op::Not) return ir::negation(condition(depth - 1));
    if (op == Op::And || op == Op::Or) return ir::make(op, ir::kBool, {condition(depth - 1), condition(depth - 1)});
    return ir::make(op, ir::kBool, {term(depth), term(depth / 2)});
  }

 private:
  std::mt19937 random_;
};

TEST(Facts, WhatTheyProveHoldsAtEverySmallPoint) {
  ir::Program names;
  for (const char* name : {"x", "y", "z"}) names.fields.push_back({name, {}, ir::kInt, {}});
  int proofs = 0;
  int bounds = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    RandomClaims random(seed);
    std::vector<Expr> given{random.condition(0), random.condition(2), analysis::at_least(names.field(0), seed % 2)};
    const Expr claim = random.condition(2);
    const Expr value = random.term(2);
    analysis::Facts facts;
    std::string story;
    for (std::size_t i = given.size(); i-- > 0; story += ir::text_of(names, given[i]) + "; ") facts.assume(given[i]);
    const bool is_proved = facts.proves(claim);
    const std::vector<std::vector<analysis::Bound>> cases = facts.upper_bounds(value);
    bool is_possible = false;
    for (std::int64_t point = 0; point < 1000; ++point) {
      const Fields fields{point % 10, point / 10 % 10 - 4, point / 100 - 4};
      if (!std::ranges::all_of(given, [&](const Expr& fact) { return evaluated(fact, fields).value_or(0) != 0; }))
        continue;
      is_possible = true;
      ASSERT_TRUE(!is_proved || evaluated(claim, fields) != 0) << story << "so " << ir::text_of(names, claim);
      const std::optional<std::int64_t> number = evaluated(value, fields);
      const auto is_met = [&](const analysis::Bound& bound) {
        return *number * bound.divisor <= evaluated(bound.numerator.expr(), fields).value_or(INT64_MAX);
      };
      const auto holds = [&](const std::vector<analysis::Bound>& all) { return std::ranges::all_of(all, is_met); };
      ASSERT_TRUE(!number || std::ranges::any_of(cases, holds)) << story << "bounds on " << ir::text_of(names, value);
    }
    proofs += is_possible && is_proved ? 1 : 0;
    bounds += is_possible && !cases[0].empty() ? 1 : 0;
  }
  EXPECT_GT(proofs, 100);
  EXPECT_GT(bounds, 300);
}

}  // namespace
}  // namespace zermelo::test
