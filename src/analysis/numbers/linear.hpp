#pragma once

#include <map>

#include "ir/program.hpp"

namespace zermelo::analysis {

using ir::Expr;
using ir::Op;
using ir::Stmt;

/// An int expression as a sum of multiples of atoms, over the true integers. An atom is whatever is not linear, with
/// its own operands in canonical form; so expressions that differ only by linear algebra have equal forms.
struct Linear {
  std::map<Expr, std::int64_t> terms = {};
  std::int64_t constant = 0;

  static Linear of(const Expr& expr);
  /// False if a coefficient would grow too large.
  [[nodiscard]] bool add(const Linear& other, std::int64_t times = 1);
  std::int64_t coefficient(const Expr& atom) const;
  Expr expr() const;
  bool operator==(const Linear& other) const = default;
};

/// The one expression that stands for all that differ from this one by linear algebra.
Expr canonical(const Expr& expr);

/// Whether it is the same in every position.
bool is_state_free(const Expr& expr);

inline Expr plus(Expr a, Expr b) { return ir::arithmetic(Op::Add, std::move(a), std::move(b)); }
inline Expr minus(Expr a, Expr b) { return ir::arithmetic(Op::Subtract, std::move(a), std::move(b)); }
inline Expr times(std::int64_t factor, Expr a) {
  return ir::arithmetic(Op::Multiply, ir::number(factor), std::move(a));
}
inline Expr at_most(Expr a, Expr b) { return ir::compared(Op::LessEqual, std::move(a), std::move(b)); }
inline Expr below(Expr a, Expr b) { return ir::compared(Op::Less, std::move(a), std::move(b)); }
inline Expr equal(Expr a, Expr b) { return ir::compared(Op::Equal, std::move(a), std::move(b)); }
inline Expr both(Expr a, Expr b) { return ir::compared(Op::And, std::move(a), std::move(b)); }
inline Expr either(Expr a, Expr b) { return ir::compared(Op::Or, std::move(a), std::move(b)); }
inline Expr at_least(Expr a, std::int64_t least) { return at_most(ir::number(least), std::move(a)); }

/// Conditions that all hold exactly when this one does.
std::vector<Expr> conjuncts_of(const Expr& condition);

}  // namespace zermelo::analysis
