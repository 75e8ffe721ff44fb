// C++ evaluates a call's arguments in any order, and prints the start of a line before it works out the rest. Neither
// shows unless two operands can fault, or one can while another reads or prints. Then the earlier is named first.
#include "codegen/export/ordering.hpp"

#include <algorithm>

#include "codegen/export/tidy.hpp"
#include "ir/builder.hpp"

namespace zermelo::standalone {
namespace {

/// How much it matters when an expression is evaluated. One overflow is like another.
enum class Visibility : std::uint8_t { None, Overflow, Any };

Visibility visibility_of(const ir::Expr& expr) {
  using ir::Op;
  Visibility most = Visibility::None;
  for (const ir::Expr& operand : expr.operands) most = std::max(most, visibility_of(operand));
  if (expr.is(Op::Const) || !has_own_effect(expr)) return most;
  const bool overflows = expr.is(Op::Add) || expr.is(Op::Subtract) || expr.is(Op::Multiply) || expr.is(Op::Abs);
  return std::max(most, overflows ? Visibility::Overflow : Visibility::Any);
}

bool is_lazy(const ir::Expr& expr) { return expr.is(ir::Op::And) || expr.is(ir::Op::Or) || expr.is(ir::Op::Select); }

/// The texts that are printed one after another.
std::vector<ir::Expr*> pieces_of(ir::Expr& text) {
  if (!text.is(ir::Op::Concatenate) || text.operands.empty()) return {&text};
  std::vector<ir::Expr*> pieces;
  for (ir::Expr& operand : text.operands) std::ranges::copy(pieces_of(operand), std::back_inserter(pieces));
  return pieces;
}

class Orderer {
 public:
  explicit Orderer(ir::Function& function) : code_(function) {}

  ir::Block block(ir::Block body) {
    return code_.nested([&] {
      for (ir::Stmt& stmt : body) statement(std::move(stmt));
    });
  }

 private:
  void statement(ir::Stmt stmt) {
    stmt.body = block(std::move(stmt.body));
    stmt.otherwise = block(std::move(stmt.otherwise));
    if (stmt.writes()) {
      // A place is found after the values are, and its own indices already have names.
      in_order(std::span(stmt.exprs).subspan(1),
               stmt.is(ir::Stmt::Kind::Edit) ? visibility_of(stmt.exprs[0]) : Visibility::None);
    } else if (!stmt.exprs.empty()) {
      in_order(std::span(stmt.exprs).first(1));
    }
    code_.add(std::move(stmt));
  }

  /// `after` is what is evaluated after them all.
  void in_order(std::span<ir::Expr> operands, Visibility after = Visibility::None) {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      Visibility later = after;
      for (const ir::Expr& operand : operands.subspan(i + 1)) later = std::max(later, visibility_of(operand));
      expression(operands[i]);
      const Visibility own = visibility_of(operands[i]);
      if (std::min(own, later) != Visibility::None && std::max(own, later) == Visibility::Any) name(operands[i]);
    }
  }

  void expression(ir::Expr& expr) {
    if (is_lazy(expr)) return lazy_expression(expr);
    if (!expr.is(ir::Op::Write)) return in_order(expr.operands);
    expression(expr[0]);
    // Nothing is printed before the first piece is worked out.
    const std::vector<ir::Expr*> pieces = pieces_of(expr[0]);
    if (std::none_of(pieces.begin() + 1, pieces.end(), [](const ir::Expr* piece) { return has_effects(*piece); }))
      return;
    for (ir::Expr* piece : pieces) name(*piece);
  }

  /// What an operand that may be skipped needs before it, it gets inside an `if`.
  void lazy_expression(ir::Expr& expr) {
    expression(expr[0]);
    std::vector<ir::Block> before;
    for (std::size_t i = 1; i < expr.operands.size(); ++i) before.push_back(code_.nested([&] { expression(expr[i]); }));
    if (std::ranges::all_of(before, &ir::Block::empty)) return;
    const bool selects = expr.is(ir::Op::Select);
    const ir::Expr result = selects ? code_.declare(expr.type) : code_.declare(expr.type, expr[0]);
    const auto give = [&](std::size_t operand) {
      if (operand == expr.operands.size()) return;
      code_.add(std::move(before[operand - 1]));
      code_.assign(result, expr[operand]);
    };
    const ir::Expr& test = selects ? expr[0] : result;
    code_.when(
        expr.is(ir::Op::Or) ? ir::negation(test) : test, [&] { give(1); }, [&] { give(2); });
    expr = result;
  }

  void name(ir::Expr& expr) {
    if (!has_effects(expr)) return;
    if (ir::is_range(expr) || expr.is(ir::Op::NumberText)) {  // these are printed as a part of what holds them
      for (ir::Expr& operand : expr.operands) name(operand);
      return;
    }
    // A later call may add to a cache, and so move its items.
    const ir::Expr& root = ir::root_of(expr);
    const bool is_cached =
        root.is(ir::Op::Local) && code_.function().variables[static_cast<std::size_t>(root.id)].is_kept;
    expr = is_cached ? code_.copy(std::move(expr)) : code_.let(std::move(expr));
  }

  ir::Builder code_;
};

}  // namespace

void spell_out_order(ir::Function& function) {
  ir::Block ordered = Orderer(function).block(std::move(function.body));
  function.body = std::move(ordered);
}

}  // namespace zermelo::standalone
