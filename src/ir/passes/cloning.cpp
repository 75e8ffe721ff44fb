#include "ir/passes/passes.hpp"

namespace zermelo::ir {

Block cloned(const Block& block, const Function& from, Function& to, std::map<int, Expr> renamed) {
  Block copy = block;
  std::map<int, int> labels;
  walk(copy, [&](Stmt& stmt) {
    for (Expr& expr : stmt.exprs) {
      expr = rewritten(expr, [&](Expr inner) {
        if (const auto fresh = renamed.find(inner.id); inner.is(Op::Local) && fresh != renamed.end())
          inner.id = fresh->second.id;
        return inner;
      });
    }
    if (stmt.binds()) {
      const Variable variable = from.variables[static_cast<std::size_t>(stmt.id)];
      const int old = stmt.id;
      stmt.id = (renamed[old] = to.add_variable(variable.type, variable.name)).id;
    } else if (stmt.is(Stmt::Kind::Label) || stmt.is(Stmt::Kind::Try)) {
      const int old = stmt.id;
      stmt.id = labels[old] = to.add_label();
    } else if (stmt.is(Stmt::Kind::Exit) && labels.contains(stmt.id)) {
      stmt.id = labels[stmt.id];
    }
  });
  return copy;
}

std::size_t size_of(const Block& block) {
  std::size_t size = 0;
  walk_expressions(block, [&](const Expr&) { ++size; });
  return size;
}

}  // namespace zermelo::ir
