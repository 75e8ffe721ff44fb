#include "engines/model/permutation.hpp"

#include <algorithm>

namespace zermelo::compile {
namespace {

using lang::Binding;
using lang::Builtin;
using lang::Expr;
using lang::Stmt;

/// Follows the state's values through a function, and fails if one of them is ever looked at.
class Taint {
 public:
  Taint(const lang::Program& program, const lang::Function& function, std::set<int> locals)
      : program_(program), function_(function), locals_(std::move(locals)) {}

  bool is_blind() {
    for (std::size_t known = SIZE_MAX; known != locals_.size();) {
      known = locals_.size();
      lang::walk(function_.body, [&](const Stmt& stmt) { statement(stmt); });
    }
    return blind_;
  }

 private:
  void statement(const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Assign) || stmt.is(Stmt::Kind::For)) {
      const bool tainted = carries(stmt.exprs.back());
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) write(stmt.exprs[i], tainted);
    } else if (stmt.is(Stmt::Kind::Evaluate) || stmt.is(Stmt::Kind::Return)) {
      for (const Expr& expr : stmt.exprs) carries(expr);
    } else {
      for (const Expr& expr : stmt.exprs) look_at(expr);
    }
  }

  void write(const Expr& target, bool tainted) {
    if (target.is(Expr::Kind::Tuple) || target.is(Expr::Kind::List)) {
      for (const Expr& item : target.operands) write(item, tainted);
    } else if (!target.is(Expr::Kind::Name)) {
      carries(target);
      if (!target.operands.empty()) write(target[0], tainted);
    } else if (tainted && target.binding.is(Binding::Kind::Local)) {
      locals_.insert(target.binding.index);
    }
  }

  void look_at(const Expr& expr) { blind_ = !carries(expr) && blind_; }

  /// How many of the first operands are only passed along.
  static std::size_t passed_operands(const Expr& expr) {
    using enum Builtin;
    if (expr.is(Expr::Kind::List) || expr.is(Expr::Kind::Tuple) || expr.calls(Zip) || expr.calls(Append) ||
        expr.calls(Extend) || (expr.is(Expr::Kind::Binary) && expr.op == lang::Op::Add && expr.type.is_list())) {
      return expr.operands.size();
    }
    constexpr Builtin kMoving[] = {Mirror, Flip, Transpose, Reversed, List, Reverse, Len, Pop};
    const bool moves = std::ranges::find(kMoving, expr.builtin) != std::end(kMoving);
    return moves || expr.is(Expr::Kind::Index) || expr.is(Expr::Kind::Slice) ? 1 : 0;
  }

  bool carries(const Expr& expr) {
    blind_ = blind_ && !expr.type.is_keyed() && !expr.is(Expr::Kind::Block) && !expr.is(Expr::Kind::Star);
    if (expr.is(Expr::Kind::Name)) {
      return expr.binding.is(Binding::Kind::Field) ||
             (expr.binding.is(Binding::Kind::Local) && locals_.contains(expr.binding.index));
    }
    if (expr.binding.is(Binding::Kind::Helper)) return helper_carries(expr);
    if (expr.is(Expr::Kind::Comprehension)) {
      for (std::size_t i = 1; i < expr.operands.size(); ++i) {
        expr[i].is(Expr::Kind::Clause) ? write(expr[i][0], carries(expr[i][1])) : look_at(expr[i]);
      }
      return carries(expr[0]);
    }
    bool tainted = false;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      if (expr.is(Expr::Kind::Conditional) ? i > 0 : i < passed_operands(expr)) {
        tainted = carries(expr[i]) || tainted;
      } else {
        look_at(expr[i]);
      }
    }
    if (lang::changes_receiver(expr.builtin)) write(expr[0], tainted);
    return tainted && !expr.calls(Builtin::Len);
  }

  bool helper_carries(const Expr& call) {
    std::set<int> arguments;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      if (carries(call[i])) arguments.insert(static_cast<int>(i));
    }
    if (call.version < 0) return false;
    blind_ = blind_ && std::ranges::none_of(call.operands, &Expr::is_written);
    const lang::Function& helper = program_.callee(call);
    if (arguments.empty() && helper.effects.fields.empty()) return false;
    blind_ = blind_ && !helper.recursive && function_.role != lang::Function::Role::Helper &&
             Taint(program_, helper, arguments).is_blind();
    return true;
  }

  const lang::Program& program_;
  const lang::Function& function_;
  std::set<int> locals_;
  bool blind_ = true;
};

void add_cell_types(const Shape& shape, std::set<std::pair<std::int64_t, std::int64_t>>& types, bool& ordered) {
  ordered = ordered && shape.kind != Shape::Kind::Bag && !shape.is_keyed();
  if (shape.is_bounded()) types.emplace(shape.low, shape.high);
  for (const Shape& item : shape.items) add_cell_types(item, types, ordered);
}

}  // namespace

bool only_moves_cells(const lang::Program& program, const lang::Function& symmetry, const Packing& packing) {
  std::set<std::pair<std::int64_t, std::int64_t>> types;
  bool ordered = true;
  for (const int field : symmetry.effects.fields)
    add_cell_types(packing.fields()[static_cast<std::size_t>(field)].shape, types, ordered);
  return ordered && types.size() <= 1 && !symmetry.effects.reads_turn && Taint(program, symmetry, {}).is_blind();
}

}  // namespace zermelo::compile
