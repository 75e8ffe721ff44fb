#include "codegen/export/param_reads.hpp"

namespace zermelo::standalone {

bool main_sees_order_of(const ir::Program& program, int param) {
  std::vector<const ir::Function*> reached{&program.main.value()};
  std::set<int> helpers;
  const auto reach = [&](std::optional<int> helper) {
    if (helper && helpers.insert(*helper).second)
      reached.push_back(&program.helpers[static_cast<std::size_t>(*helper)]);
  };
  const auto is_the_param = [&](const ir::Expr& expr) { return expr.is(ir::Op::Param, param); };
  int mentions = 0;  // less those that are blind to the order
  while (!reached.empty()) {
    const ir::Block& body = reached.back()->body;
    reached.pop_back();
    ir::walk_expressions(body, [&](const ir::Expr& expr) {
      const auto index = static_cast<std::size_t>(expr.id);
      if (expr.is(ir::Op::Call)) reach(expr.id);
      if (expr.is(ir::Op::Const)) reach(program.consts[index].function);
      if (expr.is(ir::Op::Param)) reach(program.params[index].follows);
      if (is_the_param(expr)) ++mentions;
      if ((expr.is(ir::Op::Length) || expr.is(ir::Op::Sum)) && is_the_param(expr[0])) --mentions;
    });
    ir::walk(body, [&](const ir::Stmt& stmt) {
      using Kind = ir::Stmt::Kind;
      const bool adds = stmt.is(Kind::Edit) && (stmt.edit == ir::Edit::Append || stmt.edit == ir::Edit::Extend);
      const bool is_blind = stmt.is(Kind::Assign) || stmt.is(Kind::Evaluate) || adds;
      if (is_blind && is_the_param(stmt.exprs[0])) --mentions;
    });
  }
  return mentions > 0;
}

}  // namespace zermelo::standalone
