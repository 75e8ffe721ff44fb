// Goes down each block, and keeps for a variable the list or tuple that it holds, written out with a variable for each
// number. Appending and assigning change only that record, and a read gets the written form, which then folds away. The
// variable is made for real just before a statement that changes it in any other way.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

/// Whether it is a number, or a short list or tuple of such things.
bool is_written_out(const Expr& expr) {
  if (expr.type.is_number()) return true;
  const bool is_short =
      (expr.is(Op::Tuple) || (expr.is(Op::List) && expr.type.is_plain_list())) && expr.operands.size() <= kLongestSplit;
  return expr.is(Op::Constant) || (is_short && std::ranges::all_of(expr.operands, is_written_out));
}

class LocalSplitter {
 public:
  explicit LocalSplitter(Function& function) : function_(function) {}

  Block block(const Block& body) {
    Block out;
    std::set<int> own;  // the records that this block began
    for (const Stmt& given : body) {
      Stmt stmt = given;
      for (std::size_t i = stmt.writes() ? 1 : 0; i < stmt.exprs.size(); ++i) stmt.exprs[i] = as_written(stmt.exprs[i]);
      if (record(stmt, own, out)) continue;
      for (const Expr& variable : written_by(stmt)) {
        if (!variable.is(Op::Local) || !held_.contains(variable.id)) continue;
        const Expr value = held_.extract(variable.id).mapped();
        const bool is_empty = value.is(Op::List) && value.operands.empty();
        out.push_back({Stmt::Kind::Declare, is_empty ? std::vector<Expr>() : std::vector{value}, variable.id});
      }
      if (stmt.writes()) stmt.exprs[0] = as_written(stmt.exprs[0]);
      if (stmt.is(Stmt::Kind::For) && stmt.exprs[0].is(Op::List) && is_written_out(stmt.exprs[0]))
        stmt.exprs[0] = named(stmt.exprs[0], out);
      stmt.body = block(given.body);
      stmt.otherwise = block(given.otherwise);
      out.push_back(std::move(stmt));
    }
    for (const int variable : own) held_.erase(variable);
    return out;
  }

  bool has_changed = false;

 private:
  Expr as_written(const Expr& expr) {
    return rewritten(expr, [&](Expr inner) {
      const auto known = inner.is(Op::Local) ? held_.find(inner.id) : held_.end();
      if (known == held_.end()) return on_written_items(std::move(inner));
      has_changed = true;
      Expr value = known->second;
      value.type = inner.type;
      return value;
    });
  }

  /// The same value, which later writes cannot change.
  Expr named(Expr value, Block& out) {
    if (value.is(Op::Constant))
      return value.type.is_plain_list() && value.value.size() == 0 ? Expr{Op::List, value.type} : value;
    if (!value.type.is_number()) {
      for (Expr& part : value.operands) part = named(std::move(part), out);
      return value;
    }
    Expr variable = function_.add_variable(value.type);
    out.push_back({Stmt::Kind::Copy, {std::move(value)}, variable.id});
    return variable;
  }

  /// False if the statement must stay.
  bool record(const Stmt& stmt, std::set<int>& own, Block& out) {
    using Kind = Stmt::Kind;
    if (stmt.is(Kind::Let) || stmt.is(Kind::Copy) || stmt.is(Kind::Declare)) {
      const Type type = function_.variable(stmt.id).type;
      if (type.is_scalar() || (stmt.exprs.empty() ? !type.is_plain_list() : !is_written_out(stmt.exprs[0])))
        return false;
      held_[stmt.id] = stmt.exprs.empty() ? Expr{Op::List, type} : named(stmt.exprs[0], out);
      own.insert(stmt.id);
      return true;
    }
    if (!stmt.writes() || !stmt.exprs[0].is(Op::Local) || stmt.exprs.size() != 2 || !is_written_out(stmt.exprs[1]))
      return false;
    const int variable = stmt.exprs[0].id;
    if (!own.contains(variable) || !held_.contains(variable)) return false;
    Expr& value = held_[variable];
    if (stmt.is(Kind::Assign)) {
      value = named(stmt.exprs[1], out);
      return true;
    }
    if (stmt.edit != Edit::Append || !value.is(Op::List) || value.operands.size() == kLongestSplit) return false;
    value.operands.push_back(named(stmt.exprs[1], out));
    return true;
  }

  Function& function_;
  std::map<int, Expr> held_;
};

}  // namespace

bool split_locals(Function& function) {
  bool takes = false;  // which changes a variable from inside an expression
  walk_expressions(function.body, [&](const Expr& expr) { takes = takes || expr.is(Op::Take); });
  if (takes) return false;
  LocalSplitter splitter(function);
  function.body = splitter.block(Block(function.body));
  return splitter.has_changed;
}

}  // namespace zermelo::ir
