// A move is its header's loops around a Try, which holds its guards, its updates and an Emit.
#include <utility>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

bool has_statement(const lang::Function& function, lang::Stmt::Kind kind) {
  bool found = false;
  lang::walk(function.body, [&](const lang::Stmt& stmt) { found = found || stmt.is(kind); });
  return found;
}

Expr next_turn(const Scope& scope) {
  if (!scope.context.source.partizan) return ir::number(0);
  if (scope.source.role == lang::Function::Role::Symmetry) return scope.turn;
  const Expr other = ir::safe_arithmetic(Op::Subtract, ir::number(1), scope.turn);
  return ir::make(Op::Select, kInt, {scope.again, scope.turn, other});
}

void settle(Scope& scope, std::size_t field, const Expr& place, const lang::Location& at) {
  const Shape::Kind kind = scope.context.program.fields[field].outline.kind;
  if (kind == Shape::Kind::Int || kind == Shape::Kind::Text) return;
  scope.add({.kind = ir::Stmt::Kind::Settle, .exprs = {place}, .id = static_cast<int>(field), .at = at});
}

void attempt(Scope& scope, std::size_t first_guard) {
  const lang::Function& rule = scope.source;
  ir::Stmt stmt{.kind = ir::Stmt::Kind::Try, .id = scope.attempt = scope.fresh_label(), .at = rule.at};
  for (const Node* variable : lang::variables_of(rule))
    stmt.exprs.push_back(scope.locals[static_cast<std::size_t>(variable->binding.index)]);
  stmt.body = scope.nested([&] {
    const bool has_guard = first_guard < rule.header.size();
    const bool guard_assigns = has_guard && !lang::writes_of(rule.header.back()).is_empty();
    if (guard_assigns) declare_locals(scope);
    if (has_guard) scope.when(ir::negation(condition(scope, rule.header.back())), [&] { scope.exit(scope.attempt); });
    if (!guard_assigns) declare_locals(scope);
    if (has_statement(rule, lang::Stmt::Kind::Score)) scope.points = scope.declare(kInt, "points");
    if (has_statement(rule, lang::Stmt::Kind::Again)) scope.again = scope.declare(kBool, "again");
    if (scope.context.keeps_preferences && has_statement(rule, lang::Stmt::Kind::Prefer))
      scope.preference = scope.declare(kInt, "preference");
    const bool sets_turn = lang::writes_of(rule.body).touches({lang::Binding::Kind::Turn});
    if (sets_turn) scope.turn = scope.declare(kInt, scope.turn);
    block(scope, rule.body);
    if (sets_turn) {
      const auto is = [&](std::int64_t player) { return ir::compared(Op::Equal, scope.turn, ir::number(player)); };
      scope.check(ir::make(Op::Or, kBool, {is(0), is(1)}), zr::Fault::BadTurn, rule.at, {scope.turn});
    }
    if (!rule.body.back().is(lang::Stmt::Kind::Split)) emit(scope, rule.at);
  });
  scope.add(std::move(stmt));
}

}  // namespace

void move(Scope& scope, std::size_t first_clause) {
  const std::vector<Node>& header = scope.source.header;
  if (first_clause == header.size() || !header[first_clause].is(Node::Kind::Clause))
    return attempt(scope, first_clause);
  const Node& clause = header[first_clause];
  const Iteration how{.repeats = clause.over_bag ? ir::Repeats::Skip : ir::Repeats::Visit};
  for_each(scope, clause[1], how, [&](const Expr& item) {
    scope.in_header = true;
    bind(scope, clause[0], item, true);
    scope.in_header = false;
    move(scope, first_clause + 1);
  });
}

void emit(Scope& scope, const lang::Location& at) {
  const lang::Writes writes = lang::writes_of(scope.source.body);
  for (std::size_t i = 0; i < scope.fields.size(); ++i) {
    if (writes.touches({lang::Binding::Kind::Field, static_cast<int>(i)})) settle(scope, i, scope.fields[i], at);
  }
  std::vector edge{next_turn(scope), scope.points, scope.again};
  if (scope.preference) edge.push_back(*scope.preference);
  scope.add({.kind = ir::Stmt::Kind::Emit, .exprs = std::move(edge), .at = at});
}

void split(Scope& scope, const lang::Stmt& stmt) {
  ir::Block parts = scope.nested([&] {
    for (const Node& part : stmt.exprs) {
      const auto add_part = [&](const Expr& given) {
        if (given.type.is_never()) return scope.evaluate(given);
        std::vector<Expr> exprs = settled(scope, fields_of_part(scope, given), part.at);
        exprs.insert(exprs.begin(), next_turn(scope));
        scope.add({.kind = ir::Stmt::Kind::Part, .exprs = std::move(exprs), .at = part.at});
      };
      part.is(Node::Kind::Star) ? for_each(scope, part[0], {.fuse = true}, add_part) : add_part(value(scope, part));
    }
  });
  scope.add({ir::Stmt::Kind::Split, {next_turn(scope), scope.points, scope.again}, 0, std::move(parts), {}, stmt.at});
  scope.exit(scope.attempt);
}

std::vector<Expr> fields_of_part(Scope& scope, Expr part) {
  const std::size_t count = scope.fields.size();
  return count == 1 ? std::vector{std::move(part)} : unpacked(scope, std::move(part), count, {});
}

Expr filled(Scope& scope, std::size_t field, Expr value, const lang::Location& at) {
  const lang::Global& global = scope.context.source.fields[field];
  // In the IR a tuple of run-time length is a list, which fits no tuple; the checker lets it fill nothing.
  const int depth = lang::fill_depth(value.type, *global.declared, global.type).value_or(0);
  if (depth == 0) return ir::converted(with_length_of(scope, global.type, std::move(value), at), global.type);
  return ir::make(Op::Fill, global.type, {std::move(value), ir::number(depth)}, {}, static_cast<int>(field));
}

Expr settled(Scope& scope, std::size_t field, Expr value, const lang::Location& at) {
  Expr variable = scope.declare(scope.fields[field].type, filled(scope, field, std::move(value), at));
  settle(scope, field, variable, at);
  return variable;
}

std::vector<Expr> settled(Scope& scope, std::vector<Expr> values, const lang::Location& at) {
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = scope.declare(scope.fields[i].type, filled(scope, i, std::move(values[i]), at));
  for (std::size_t i = 0; i < values.size(); ++i) settle(scope, i, values[i], at);
  return values;
}

}  // namespace zermelo::lower
