// `x in targets(i)` needs no list if the helper only appends to the one that it returns. A twin of the helper takes x
// too, and keeps a flag in the list's place. It runs to its end, so it faults wherever the helper would.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

/// The statement as it is in the twin. Nothing if it needs the list itself.
std::optional<Stmt> with_a_flag(const Stmt& stmt, const Expr& list, const Expr& flag, const Expr& wanted) {
  using Kind = Stmt::Kind;
  const auto reads_the_list = [&](const Expr& expr) { return mentions(expr, Op::Local, list.id); };
  if (stmt.binds() && stmt.id == list.id) {
    if (!stmt.is(Kind::Declare) || !std::ranges::all_of(stmt.exprs, is_an_empty_list)) return std::nullopt;
    return Stmt{Kind::Declare, {truth(false)}, flag.id};
  }
  if (stmt.is(Kind::Return)) {
    if (unconverted(stmt.exprs[0]) == list) return Stmt{Kind::Return, {flag}};
    return is_an_empty_list(stmt.exprs[0]) ? std::optional(Stmt{Kind::Return, {truth(false)}}) : std::nullopt;
  }
  if (stmt.is(Kind::Assign) && stmt.exprs[0] == list && is_an_empty_list(stmt.exprs[1]))
    return Stmt{Kind::Assign, {flag, truth(false)}};
  if (stmt.is(Kind::Edit) && stmt.edit == Edit::Append && stmt.exprs[0] == list && !reads_the_list(stmt.exprs[1]))
    return Stmt{Kind::If, {compared(Op::Equal, stmt.exprs[1], wanted)}, 0, {{Kind::Assign, {flag, truth(true)}}}};
  return std::ranges::any_of(stmt.exprs, reads_the_list) ? std::nullopt : std::optional(stmt);
}

std::optional<Function> twin_of(const Function& helper) {
  if (helper.is_recursive || helper.acts || std::ranges::any_of(helper.variables, &Variable::is_kept))
    return std::nullopt;
  Function twin{helper.name, helper.at, kBool, helper.arity + 1};
  const Expr wanted = twin.add_variable(helper.result.element());
  std::map<int, Expr> parameters;
  for (std::size_t i = 0; i < helper.arity; ++i) {
    twin.variables.push_back(helper.variables[i]);
    parameters[static_cast<int>(i)] = twin.variable(static_cast<int>(i) + 1);
  }
  twin.body = cloned(helper.body, helper, twin, std::move(parameters));
  std::optional<Expr> list;
  walk(std::as_const(twin.body), [&](const Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Return) && unconverted(stmt.exprs[0]).is(Op::Local)) list = unconverted(stmt.exprs[0]);
  });
  if (!list || list->type != helper.result || static_cast<std::size_t>(list->id) < twin.arity) return std::nullopt;
  const Expr flag = twin.add_variable(kBool);
  bool needs_the_list = false;
  walk(twin.body, [&, list = *list](Stmt& stmt) {
    std::optional<Stmt> changed = with_a_flag(stmt, list, flag, wanted);
    needs_the_list = needs_the_list || !changed;
    if (changed) stmt = std::move(*changed);
  });
  return needs_the_list ? std::nullopt : std::optional(std::move(twin));
}

}  // namespace

void test_members_without_lists(Program& program) {
  std::map<int, std::optional<int>> twins;  // by helper
  const Rewriter ask_the_twin = [&](Expr expr) {
    if (!expr.is(Op::In) || !expr[1].is(Op::Call)) return expr;
    const Function& helper = program.helpers[static_cast<std::size_t>(expr[1].id)];
    if (!helper.result.is_plain_list() || helper.result.element() != expr[0].type) return expr;
    const auto [entry, is_new] = twins.try_emplace(expr[1].id);
    std::optional<int>& place = entry->second;
    if (std::optional<Function> twin = is_new ? twin_of(helper) : std::nullopt) {
      place = static_cast<int>(program.helpers.size());
      program.helpers.push_back(std::move(*twin));
    }
    if (!place) return expr;
    std::vector<Expr> arguments = expr[1].operands;
    arguments.insert(arguments.begin(), expr[0]);
    return make(Op::Call, kBool, std::move(arguments), expr[1].at, *place);
  };
  for (Function* rule : rules_of(program)) rewrite(rule->body, ask_the_twin);
  // NOLINTNEXTLINE(modernize-loop-convert): twins are added on the way
  for (std::size_t i = 0; i < program.helpers.size(); ++i) rewrite(program.helpers[i].body, ask_the_twin);
}

}  // namespace zermelo::ir
