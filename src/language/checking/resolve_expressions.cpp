#include <fmt/format.h>

#include <algorithm>

#include "language/arguments.hpp"
#include "language/checking/effects.hpp"
#include "language/checking/quick_input.hpp"
#include "language/checking/resolution.hpp"
#include "language/formats.hpp"
#include "language/nodes.hpp"
#include "language/syntax/imports.hpp"
#include "language/value.hpp"

namespace zermelo::lang {
namespace {

const Expr& first_name_of(const Expr& path) {
  return path.is(Expr::Kind::Attribute) || path.is(Expr::Kind::Method) ? first_name_of(path[0]) : path;
}

}  // namespace

void Resolution::clauses(std::vector<Expr>& list, std::size_t first, bool protect_state) {
  for (std::size_t i = first; i < list.size(); ++i) {
    expression(list[i].is(Expr::Kind::Clause) ? list[i][1] : list[i]);
    if (list[i].is(Expr::Kind::Clause)) bind_scoped(list[i][0], protect_state);
  }
}

void Resolution::expression(Expr& expr) {
  const std::size_t depth = scope_.depth();
  const Location at = expr.at;
  std::string keyword = expr.keyword;
  const Expr& first = first_name_of(expr);
  const bool is_named = first.is(Expr::Kind::Name) || first.is(Expr::Kind::Call);
  const bool is_doubtful = is_named && program_.errors.doubtful_names.contains(first.text) &&
                           (first.is(Expr::Kind::Call) || !scope_.is_variable(first.text));
  if (is_doubtful || !program_.errors.attempt([&] { checked_expression(expr); })) expr = {Expr::Kind::Invalid, at};
  if (std::optional<Expr> quicker = as_quick_input(expr)) expr = std::move(*quicker);
  expr.keyword = std::move(keyword);
  scope_.close(depth);
}

void Resolution::checked_expression(Expr& expr) {
  using Kind = Expr::Kind;
  if (follow_import(expr) && expr.is(Kind::Name)) {
    if (expr.text != "$_maxsize" && expr.text != "$_readlines")
      throw not_a_value(with_text(expr, shown_name(with_text(expr, expr.text.substr(1)))));
    expr.kind = Kind::Call;
  }
  if (expr.is(Kind::Binary) && expr.op == Op::Modulo && expr[0].is(Kind::Text)) expr = format_operator(std::move(expr));
  if (expr.is(Kind::Method) && expr.text == "format") expr = format_method(std::move(expr));
  if (expr.is(Kind::Binary)) std::ranges::for_each(expr.operands, [&](Expr& operand) { refuse_infinity(operand); });
  if (expr.is(Kind::Call) && expr.text == "sum" && !expr.operands.empty()) refuse_infinity(expr[0], "$_finite_items");
  switch (expr.kind) {
    case Kind::Name: return name(expr);
    case Kind::Call:
    case Kind::Method: return call(expr);
    case Kind::Lambda: throw not_a_value(expr);
    case Kind::Star: throw error_at(expr.at, "'*' spreads a list only in a list, a tuple, a set, a call or a split");
    case Kind::Comprehension: clauses(expr.operands, 1, false); return expression(expr[0]);
    default: break;
  }
  block(expr.body);
  for (Expr& operand : expr.operands) expression(operand.is(Kind::Star) && expr.is_pattern() ? operand[0] : operand);
  if (!has_star(expr)) return;
  Expr list = spread_list(std::move(expr.operands), expr.at);
  expr = expr.is(Kind::List) ? std::move(list) : builtin_node(Builtin::AsTuple, expr.at, listed(std::move(list)));
}

void Resolution::refuse_infinity(Expr& operand, const char* check) const {
  using Role = Function::Role;
  const Location at = operand.at;
  const bool may_hold_it =
      function_.role == Role::Main || function_.role == Role::Claim || function_.role == Role::Helper;
  if (program_.favoured && may_hold_it && !operand.is_literal() && !operand.is(Expr::Kind::Star))
    operand = call_node(check, at, std::move(operand));
}

void Resolution::lambda(Expr& expr) {
  const std::size_t depth = scope_.depth();
  for (std::size_t i = 1; i < expr.operands.size(); ++i) bind_scoped(expr[i], false, true);
  expression(expr[0]);
  scope_.close(depth);
}

bool Resolution::follow_import(Expr& expr) const {
  const std::string path = imported_path(program_, expr);
  if (path.empty()) return false;
  const Expr& first = first_name_of(expr);
  if (first.is(Expr::Kind::Name) ? scope_.is_variable(first.text)
                                 : scope_.find_helper(first.text).is(Binding::Kind::Helper))
    return false;
  expr.text = "$" + library_name_of(path, expr.at);
  if (&first != &expr) expr.operands.erase(expr.operands.begin());
  expr.kind = expr.is(Expr::Kind::Call) || expr.is(Expr::Kind::Method) ? Expr::Kind::Call : Expr::Kind::Name;
  return true;
}

void Resolution::name(Expr& expr) {
  if (expr.text == "_") throw error_at(expr.at, "'_' throws a value away, so it cannot be read");
  expr.binding = scope_.find_or_capture(expr.text);
  const bool is_own = expr.binding.is(Binding::Kind::Local) && !function_.local(expr).is_captured;
  if (is_own && !written_.contains(expr.binding.index) && shadows_global(expr.text)) {
    if (scope_.find_global(expr.text).is(Binding::Kind::Field))
      throw changed_by_helper(function_.effects.state_hidden, expr.text);
    written_.insert(expr.binding.index);  // once is enough to say so
    function_.local(expr).read = true;
    throw error_at(expr.at,
                   fmt::format("'{}' is assigned in this body, but rules cannot change a param or a const", expr.text))
        .hint("give the variable another name, or declare it as state");
  }
  const auto loop = hidden_by_loop_.find(expr.text);
  if (loop != hidden_by_loop_.end() && !expr.binding.is(Binding::Kind::Local)) {
    throw error_at(expr.at, fmt::format("in Python '{}' would still be the variable of the loop on line {}", expr.text,
                                        loop->second))
        .hint("give the loop's variable another name");
  }
  if (!expr.binding.is(Binding::Kind::None)) return;
  const std::optional<Query> query = query_named(expr.text);
  if (function_.role == Function::Role::Claim && query && kind_of(*query).is_built_in)
    return ask_about_this_point(expr);
  if (expr.text == "INF" && program_.favoured) {
    expr = number_node(kInfinity, expr.at);
    return;
  }
  const std::string_view outcomes[] = {"LOSE", "DRAW", "WIN"};
  const auto* outcome = std::ranges::find(outcomes, expr.text);
  if (outcome == std::end(outcomes)) throw scope_.unknown_variable(expr);
  expr.kind = Expr::Kind::Outcome;
  expr.number = outcome - outcomes - 1;
}

/// In a claim, a bare `outcome` stands for `outcome(FIELDS, turn=turn)`.
void Resolution::ask_about_this_point(Expr& expr) const {
  using Kind = Expr::Kind;
  expr.kind = Kind::Call;
  expr.builtin = Builtin::Ask;
  for (int i = 0; i < std::ssize(program_.fields); ++i)
    expr.operands.push_back({.kind = Kind::Name, .at = expr.at, .binding = {Binding::Kind::Field, i}});
  expr.operands.push_back({.kind = Kind::Name, .at = expr.at, .keyword = "turn", .binding = {Binding::Kind::Turn}});
}

}  // namespace zermelo::lang
