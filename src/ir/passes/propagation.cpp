// Constant propagation, in one pass from the top.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

class Simplifier {
 public:
  explicit Simplifier(const Rewriter& rewriter) : rewriter_(rewriter) {}

  void block(const Block& body, Block& out) {
    for (const Stmt& stmt : body) {
      if (!out.empty() && (out.back().is(Stmt::Kind::Exit) || out.back().is(Stmt::Kind::Return))) break;
      statement(stmt, out);
    }
  }

 private:
  void statement(const Stmt& given, Block& out) {
    Stmt stmt{given.kind, {}, given.id, {}, {}, given.at, given.edit, given.repeats, given.fault, given.name};
    for (const Expr& expr : given.exprs) {
      stmt.exprs.push_back(rewritten(expr, [&](Expr inner) {
        const auto known = inner.is(Op::Local) ? known_.find(inner.id) : known_.end();
        if (known == known_.end()) return rewriter_(std::move(inner));
        Expr value = known->second;
        value.type = inner.type;  // a bool may be read as an int, and a list as a tuple
        return value;
      }));
    }
    const bool is_known = !stmt.exprs.empty() && stmt.exprs[0].is(Op::Constant);
    const bool names = stmt.is(Stmt::Kind::Let) || stmt.is(Stmt::Kind::Copy);
    if (names || stmt.is(Stmt::Kind::For)) fixed_.insert(stmt.id);
    if (names && (is_known || is_fixed_number(stmt.exprs[0]))) {
      known_[stmt.id] = stmt.exprs[0];
    } else if (is_known && stmt.is(Stmt::Kind::If)) {
      block(stmt.exprs[0].number() != 0 ? given.body : given.otherwise, out);
    } else if (!is_known || !stmt.is(Stmt::Kind::Check) || stmt.exprs[0].number() == 0) {
      block(given.body, stmt.body);
      block(given.otherwise, stmt.otherwise);
      out.push_back(std::move(stmt));
    }
  }

  bool is_fixed_number(const Expr& expr) const {
    return expr.is(Op::Local) && expr.type.is_scalar() && fixed_.contains(expr.id);
  }

  const Rewriter& rewriter_;
  std::map<int, Expr> known_;  // the variables that are only another name for something
  std::set<int> fixed_;        // those that are never written
};

}  // namespace

Block simplified(const Block& block, const Rewriter& rewriter) {
  Block result;
  Simplifier(rewriter).block(block, result);
  return result;
}

}  // namespace zermelo::ir
