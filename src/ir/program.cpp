#include "ir/program.hpp"

#include <algorithm>

namespace zermelo::ir {

Expr Function::add_variable(Type type, std::string variable_name) {
  variables.push_back({std::move(variable_name), std::move(type)});
  return variable(static_cast<int>(variables.size() - 1));
}

Expr Program::add_const(Function definition) {
  consts.push_back({definition.name, definition.result, static_cast<int>(helpers.size())});
  helpers.push_back(std::move(definition));
  return named(Op::Const, static_cast<int>(consts.size() - 1), consts.back().type);
}

bool has_only_numbers(const Program& program) {
  return std::ranges::all_of(program.fields, [](const Field& field) { return field.type.is_number(); });
}

bool acts(const Program& program, const Expr& expr) {
  return any_within(expr, [&](const Expr& inner) {
    return inner.is(Op::Call) ? program.helpers[static_cast<std::size_t>(inner.id)].acts
                              : info_of(inner.op).effect == Effect::Acts;
  });
}

void walk(const Block& block, const std::function<void(const Stmt&)>& visit) {
  for (const Stmt& stmt : block) {
    visit(stmt);
    walk(stmt.body, visit);
    walk(stmt.otherwise, visit);
  }
}

void walk(Block& block, const std::function<void(Stmt&)>& visit) {
  for (Stmt& stmt : block) {
    visit(stmt);
    walk(stmt.body, visit);
    walk(stmt.otherwise, visit);
  }
}

bool any_within(const Stmt& stmt, const std::function<bool(const Stmt&)>& test) {
  const auto holds = [&](const Stmt& inner) { return any_within(inner, test); };
  return test(stmt) || std::ranges::any_of(stmt.body, holds) || std::ranges::any_of(stmt.otherwise, holds);
}

bool contains(const Stmt& stmt, Stmt::Kind kind) {
  return any_within(stmt, [&](const Stmt& inner) { return inner.is(kind); });
}

void walk_expressions(const Block& block, const std::function<void(const Expr&)>& visit) {
  walk(block, [&](const Stmt& stmt) {
    for (const Expr& expr : stmt.exprs) walk(expr, visit);
  });
}

void rewrite(Block& block, const Rewriter& rewriter) {
  walk(block, [&](Stmt& stmt) {
    for (Expr& expr : stmt.exprs) expr = rewritten(expr, rewriter);
  });
}

std::set<Expr> written_by(const Stmt& stmt) {
  std::set<Expr> written;
  any_within(stmt, [&](const Stmt& inner) {
    if (inner.writes()) written.insert(root_of(inner.exprs[0]));
    return false;
  });
  return written;
}

}  // namespace zermelo::ir
