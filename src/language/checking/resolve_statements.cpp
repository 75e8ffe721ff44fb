#include <fmt/format.h>

#include <algorithm>

#include "language/checking/memoisation.hpp"
#include "language/checking/resolution.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

Error not_assignable(const Expr& target) { return error_at(target.at, "this cannot be assigned to"); }

void check_stars(const Expr& pattern) {
  if (std::ranges::count(pattern.operands, Expr::Kind::Star, &Expr::kind) > 1)
    throw error_at(pattern.at, "only one of these variables can have a '*'");
}

/// Whether an error in it has left nothing to write to.
bool is_lost(const Expr& target) {
  if (target.is_pattern() || target.is(Expr::Kind::Star)) return std::ranges::any_of(target.operands, is_lost);
  return root_of(target.is(Expr::Kind::Slice) ? target[0] : target) == nullptr;
}

}  // namespace

void Resolution::run() {
  ErrorList& errors = program_.errors;
  for (int local = 0; local < std::ssize(function_.locals); ++local) {
    errors.attempt([&] { scope_.expose(local); });
    written_.insert(local);
  }
  for (Parameter& parameter : function_.parameters) {
    if (parameter.fallback && parameter.function_arity >= 0) lambda(*parameter.fallback);
  }
  const auto declare = [&](const Stmt& stmt) { errors.attempt([&] { declare_names(stmt); }); };
  for (const Expr& clause : function_.header) walk_blocks(clause, declare);
  clauses(function_.header, 0, function_.role == Function::Role::Move);
  for (const Expr& clause : function_.header) errors.attempt([&] { check_move_variables(clause); });
  walk(function_.body, declare);
  block(function_.body);
}

void Resolution::check_move_variables(const Expr& clause) {
  if (!clause.is(Expr::Kind::Clause)) return;
  for_each_name(clause[0], [&](const Expr& name) {
    if (scope_.find(name.text) != name.binding) throw error_at(name.at, fmt::format("'{}' is named twice", name.text));
  });
}

/// As in Python, a name that the body assigns or defines holds for the whole body.
void Resolution::declare_names(const Stmt& stmt) {
  if (stmt.is(Stmt::Kind::Def)) scope_.declare_helper(stmt.helper);
  for (std::size_t i = 0; stmt.is(Stmt::Kind::Nonlocal) && i < stmt.exprs.size(); ++i) {
    const Expr& name = stmt.exprs[i];
    if (scope_.declare_nonlocal(name.text)) continue;
    throw error_at(name.at, fmt::format("'{}' is not a variable of a function around this one", name.text))
        .hint(shadows_global(name.text) ? "helpers read params, consts and state as they are, and change none of them"
                                        : "");
  }
  if (!stmt.is(Stmt::Kind::Assign) && !stmt.is(Stmt::Kind::For)) return;
  for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i)
    for_each_name(stmt.exprs[i], [&](const Expr& name) { declare_target(stmt, name); });
}

void Resolution::declare_target(const Stmt& stmt, const Expr& name) {
  const Binding outer = scope_.find(name.text);
  const bool assigns = stmt.is(Stmt::Kind::Assign);
  const bool shadows = (outer.is(Binding::Kind::Param) || outer.is(Binding::Kind::Const)) && assigns &&
                       function_.role != Function::Role::Main;
  const bool hides_field = outer.is(Binding::Kind::Field) && assigns && function_.role == Function::Role::Helper;
  if (hides_field) {
    function_.effects.state_hidden = name.at;
    function_.effects.hidden_field = name.text;
  }
  if (outer.is(Binding::Kind::None) || shadows || hides_field) scope_.declare(name.text, name.at);
}

void Resolution::block(std::vector<Stmt>& body) {
  for (Stmt& stmt : body) statement(stmt);
}

void Resolution::statement(Stmt& stmt) {
  using Kind = Stmt::Kind;
  const std::size_t depth = scope_.depth();
  const bool stays_open = stmt.is(Kind::Let);
  if (!program_.errors.attempt([&] { own_expressions(stmt); })) stmt.kind = Kind::Invalid;
  if (stmt.is(Kind::Invalid)) stmt.exprs.clear();
  const int is_loop = stmt.is(Kind::For) || stmt.is(Kind::While) || stmt.is(Kind::Invalid) ? 1 : 0;
  loops_ += is_loop;
  block(stmt.body);
  loops_ -= is_loop;
  if (!stays_open) scope_.close(depth);
  block(stmt.otherwise);
}

void Resolution::own_expressions(Stmt& stmt) {
  using Kind = Stmt::Kind;
  check_placement(stmt);
  if (stmt.is(Kind::Def)) {
    Function& helper = program_.helpers[static_cast<std::size_t>(stmt.helper)];
    helper.order = function_.order;
    captures_.add_helper(helper);
    Resolution(program_, helper, captures_, &scope_).run();
  }
  if (stmt.is(Kind::Def) || stmt.is(Kind::Nonlocal)) stmt = {stmt.kind, stmt.at};
  if (stmt.is(Kind::Evaluate)) replace_special_call(stmt);
  if (stmt.is(Kind::Update) && root_of(stmt.exprs[0]) == nullptr) throw not_assignable(stmt.exprs[0]);
  if (stmt.is(Kind::Update)) refuse_infinity(stmt.exprs[1]);
  if (!stmt.has_targets()) {
    for (Expr& expr : stmt.exprs) expression(expr.is(Expr::Kind::Star) && stmt.is(Kind::Split) ? expr[0] : expr);
    if (stmt.is(Kind::Update) && is_lost(stmt.exprs[0])) stmt.kind = Kind::Invalid;
    return;
  }
  expression(stmt.exprs.back());
  if (stmt.is(Kind::Let)) return bind_scoped(stmt.exprs[0], false, true);
  const bool is_loop = stmt.is(Kind::For);
  for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) {
    if (stmt.exprs[i].is(Expr::Kind::Star)) throw not_assignable(stmt.exprs[i]);
    target(stmt.exprs[i], is_loop);
    if (is_lost(stmt.exprs[i])) stmt.kind = Kind::Invalid;
  }
}

/// `exit()` and `helper.cache_clear()`.
void Resolution::replace_special_call(Stmt& stmt) {
  Expr& call = stmt.exprs[0];
  if (call.is(Expr::Kind::Method) && call.text == "cache_clear" && call[0].is(Expr::Kind::Name)) {
    const Binding found = scope_.find_helper(call[0].text);
    if (!found.is(Binding::Kind::Helper) || !program_.helper(found).is_cached) return;
    call.text = "clear";
    call[0].text = cache_name(program_.helper(found));
    // A helper at the top level changes nothing, and its values are dropped when a param changes.
    if (!program_.helper(found).is_nested) stmt = {Stmt::Kind::Pass, stmt.at};
    return;
  }
  if (function_.role != Function::Role::Main || (call.text != "exit" && call.text != "quit")) return;
  follow_import(call);
  const bool succeeds = call.operands.empty() || (call[0].is(Expr::Kind::Number) && call[0].number == 0);
  if (call.is(Expr::Kind::Call) && succeeds && scope_.find_helper(call.text).is(Binding::Kind::None))
    stmt = {Stmt::Kind::Return, stmt.at};
}

void Resolution::check_placement(const Stmt& stmt) const {
  using Kind = Stmt::Kind;
  if ((stmt.is(Kind::Break) || stmt.is(Kind::Continue)) && loops_ == 0)
    throw error_at(stmt.at, "this is not inside a loop");
  const bool is_for_a_move =
      stmt.is(Kind::Require) || stmt.is(Kind::Score) || stmt.is(Kind::Again) || stmt.is(Kind::Split);
  if (is_for_a_move && function_.role != Function::Role::Move)
    throw error_at(stmt.at, "require, score, again and split belong in a move's body");
  if (stmt.is(Kind::Prefer) && function_.role != Function::Role::Move)
    throw error_at(stmt.at, "prefer belongs in a move's body");
  if (stmt.is(Kind::Return) && !stmt.exprs.empty() && (changes_state() || function_.role == Function::Role::Main)) {
    throw error_at(stmt.at, "only a helper returns a value")
        .hint(changes_state() ? "assign to the state: what is left at the end is the next position" : "");
  }
}

void Resolution::target(Expr& expr, bool of_loop) {
  if (expr.is_pattern() || expr.is(Expr::Kind::Star)) {
    check_stars(expr);
    for (Expr& item : expr.operands) target(item, of_loop);
  } else if (!expr.is(Expr::Kind::Name)) {
    if (is_lost(expr) || expr.text == "setdefault") throw not_assignable(expr);
    expression(expr);
  } else if (expr.text == "_") {
    expr.binding = {Binding::Kind::Discard};
  } else {
    expr.binding = scope_.find(expr.text);
    const bool is_local = expr.binding.is(Binding::Kind::Local);
    const bool is_new = is_local && !written_.contains(expr.binding.index) && !function_.local(expr).is_captured;
    if (!of_loop) hidden_by_loop_.erase(expr.text);
    if (of_loop && (!is_local || (is_new && shadows_global(expr.text)))) {
      hidden_by_loop_.emplace(expr.text, expr.at.line);
      bind_scoped(expr, changes_state());
    }
    if (!expr.binding.is(Binding::Kind::Local)) return;
    written_.insert(expr.binding.index);
    function_.local(expr).is_loop_variable |= of_loop;
  }
}

void Resolution::bind_scoped(Expr& target, bool protect_state, bool is_in_block) {
  program_.errors.attempt([&] { check_stars(target); });
  for (Expr& item : target.operands) bind_scoped(item, protect_state, is_in_block);
  if (!target.is(Expr::Kind::Name)) return;
  const Binding outer = scope_.find(target.text);
  if (outer.is(Binding::Kind::Turn) || (protect_state && outer.is(Binding::Kind::Field))) {
    program_.errors.add(
        error_at(target.at, fmt::format("'{}' is part of the state: give this variable another name", target.text)));
  }
  target.binding = target.text == "_" ? Binding{Binding::Kind::Discard} : scope_.open(target.text, target.at);
  if (target.text == "_") return;
  written_.insert(target.binding.index);
  function_.local(target).is_in_block = is_in_block;
}

}  // namespace zermelo::lang
