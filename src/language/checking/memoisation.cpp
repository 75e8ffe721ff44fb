#include "language/checking/memoisation.hpp"

#include <fmt/format.h>

#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

/// Says whether any value is returned.
bool store_results(std::vector<Stmt>& body, const Expr& entry) {
  bool returns = false;
  for (Stmt& stmt : body) {
    returns |= store_results(stmt.body, entry);
    returns |= store_results(stmt.otherwise, entry);
    returns |= stmt.is(Stmt::Kind::Invalid);
    if (!stmt.is(Stmt::Kind::Return) || stmt.exprs.empty()) continue;
    std::vector<Stmt> steps;
    const Expr result = bound(std::move(stmt.exprs[0]), steps);
    steps.push_back({Stmt::Kind::Assign, stmt.at, {entry, result}});
    stmt.exprs[0] = block_node(std::move(steps), result);
    returns = true;
  }
  return returns;
}

}  // namespace

std::string cache_name(const Function& helper) { return fmt::format("$cache@{}", helper.at.line); }

void memoise(Function& helper, std::vector<Stmt>& before) {
  const Location at = helper.at;
  const Expr cache = name_node(cache_name(helper), at);
  const Expr key = name_node("$key", at);
  const Expr entry = node(Expr::Kind::Index, at, cache, key);
  if (!store_results(helper.body, entry))
    throw error_at(at, fmt::format("'{}' is cached, so it must return a value", helper.name));

  Expr arguments = node(Expr::Kind::Tuple, at);
  for (const Local& argument : helper.locals) {
    if (argument.name != "_") arguments.operands.push_back(name_node(argument.name, argument.at));
  }
  Expr is_known = node(Expr::Kind::Compare, at, key, cache);
  is_known.comparisons = {Op::In};
  helper.body.insert(helper.body.begin(), {{Stmt::Kind::Assign, at, {key, arguments}},
                                           {Stmt::Kind::If, at, {is_known}, {{Stmt::Kind::Return, at, {entry}}}}});
  helper.is_cached = true;
  if (helper.is_nested) {
    before.push_back({Stmt::Kind::Assign, at, {cache, call_node("$as_dict", at, node(Expr::Kind::List, at))}});
  } else {
    helper.locals.push_back({.name = cache.text, .at = at, .type = dict_type(kNever, kNever), .is_kept = true});
  }
}

void add_state_to_key(const Program& program, Function& helper) {
  std::vector<Expr>& key = helper.body[0].exprs[1].operands;
  const auto add = [&](const std::string& name, Binding binding) {
    key.push_back({.kind = Expr::Kind::Name, .at = helper.at, .text = name, .binding = binding});
  };
  if (helper.effects.reads_turn) add("turn", {Binding::Kind::Turn});
  for (const int field : helper.effects.fields)
    add(program.fields[static_cast<std::size_t>(field)].name, {Binding::Kind::Field, field});
}

}  // namespace zermelo::lang
