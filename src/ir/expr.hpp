#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/datum.hpp"
#include "ir/op.hpp"
#include "language/source.hpp"
#include "language/type.hpp"

namespace zermelo::ir {

using lang::kBool;
using lang::kInt;
using lang::kText;
using lang::Location;
using lang::Type;

/// An expression holds no loop and changes no variable. Its operands are evaluated from left to right; only And, Or and
/// Select skip any. A condition is a bool, and a comparison's operands have the same representation.
struct Expr {
  Op op = Op::Constant;
  Type type = {};
  std::vector<Expr> operands = {};
  Location at = {};
  /// Which variable, field, param, const, function or member; for Read and Consult, a lang::Builtin; for Ask and
  /// AskAbout, a Query.
  int id = 0;
  Datum value = {};       // of a Constant
  bool checked = true;    // false once it is proved not to fault; an index is then not negative either
  bool last_use = false;  // of a Local, whose contents may be moved

  bool is(Op wanted) const { return op == wanted; }
  bool is(Op wanted, int wanted_id) const { return op == wanted && id == wanted_id; }
  bool is_number() const { return op == Op::Constant && value.is_scalar(); }
  bool is_number(std::int64_t wanted) const { return is_number() && value.number() == wanted; }
  std::int64_t number() const { return value.number(); }
  const Expr& operator[](std::size_t index) const { return operands[index]; }
  Expr& operator[](std::size_t index) { return operands[index]; }

  /// Whether the two are the same operations on the same types, wherever they stand and whatever is proved of them.
  /// They then give the same value, unless they act.
  bool operator==(const Expr& other) const { return std::is_eq(*this <=> other); }
  std::strong_ordering operator<=>(const Expr& other) const;
};

Expr constant(Datum value, Type type);
inline Expr number(std::int64_t value) { return constant(value, kInt); }
inline Expr truth(bool value) { return constant(Datum::truth(value), kBool); }
/// A Local, Field, Param, Const or Turn.
inline Expr named(Op op, int id, Type type) { return {op, std::move(type), {}, {}, id}; }

/// An operation, folded if its operands decide it.
Expr make(Op op, Type type, std::vector<Expr> operands, const Location& at = {}, int id = 0);
Expr folded(Expr expr);
inline Expr unchecked(Expr expr) {
  expr.checked = false;
  return expr;
}

inline Expr arithmetic(Op op, Expr a, Expr b, const Location& at = {}) {
  return make(op, kInt, {std::move(a), std::move(b)}, at);
}
/// One that is known not to fault. Folding may leave just an operand, whose own checks stay.
inline Expr safe_arithmetic(Op op, Expr a, Expr b) {
  return folded(unchecked({op, kInt, {std::move(a), std::move(b)}}));
}
inline Expr compared(Op op, Expr a, Expr b) { return make(op, kBool, {std::move(a), std::move(b)}); }
inline Expr negation(Expr condition) { return make(Op::Not, kBool, {std::move(condition)}); }
inline Expr length(Expr sequence) { return make(Op::Length, kInt, {std::move(sequence)}); }
Expr member(Expr tuple, std::size_t index);
/// An item of a list, or a letter of a text.
Expr item(Expr sequence, Expr index, const Location& at = {});
/// From `first` up to but not including `stop`.
Expr steps(Expr first, Expr stop);
/// The value as one of `type`, which holds it.
Expr converted(Expr value, const Type& type);

/// Whether values of this type can be a Constant.
bool can_be_constant(const Type& type);
bool is_comparison(Op op);
/// The comparison that holds just when this one does not.
Op opposite_of(Op comparison);
inline bool is_range(const Expr& expr) { return expr.is(Op::Through) || expr.is(Op::Steps); }
/// For `isqrt(c * x * x)` with a number c, the product `c * x`; else null.
const Expr* multiple_under_root(const Expr& expr);
/// The strongest of its own and its operands'. A Call counts as Faults: only `acts` knows whether its helper does more.
Effect effect_of(const Expr& expr);
inline bool can_fault(const Expr& expr) { return effect_of(expr) != Effect::None; }
std::size_t size_of(const Expr& expr);

/// Visits `expr` and everything in it, outermost first.
void walk(const Expr& expr, const std::function<void(const Expr&)>& visit);
bool any_within(const Expr& expr, const std::function<bool(const Expr&)>& test);
bool mentions(const Expr& expr, Op op);
bool mentions(const Expr& expr, Op op, int id);

/// Gets an expression whose operands are rewritten, and gives what replaces it.
using Rewriter = std::function<Expr(Expr)>;
/// Rewrites from the leaves up, and folds.
Expr rewritten(const Expr& expr, const Rewriter& rewrite);
Expr substituted(const Expr& expr, const Expr& old, const Expr& fresh);

/// The variable at the bottom of `a[i].0[j]`.
const Expr& root_of(const Expr& place);

}  // namespace zermelo::ir
