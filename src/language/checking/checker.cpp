#include "language/checking/checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/platform/machine.hpp"
#include "language/checking/idle_moves.hpp"
#include "language/checking/inference.hpp"
#include "language/checking/live_loops.hpp"
#include "language/checking/logic.hpp"
#include "language/checking/second_names.hpp"
#include "language/checking/stand_ins.hpp"
#include "language/checking/variable_use.hpp"
#include "language/syntax/bag_clauses.hpp"

namespace zermelo::lang {
namespace {

void check_bounds(Program& program, DeclaredType& type) {
  for (Function& bound : type.bounds) {
    check_function(program, bound);
    program.errors.attempt([&] { expect_number(bound.body[0].exprs[0]); });
  }
  for (DeclaredType& item : type.items) check_bounds(program, item);
}

bool is_plain_data(const Type& type) {
  return type.container() != Type::Flavour::Deque && !type.is(Type::Flavour::DefaultDict) &&
         std::ranges::all_of(type.items, is_plain_data);
}

void check_global(Program& program, Global& global, Binding::Kind kind) {
  if (global.declared) check_bounds(program, *global.declared);
  if (is_too_large(global.type)) throw type_too_large(global.at);
  if (!global.value) return;
  check_function(program, *global.value);
  const Type& given = global.value->result;
  if (global.declared) {
    if (kind == Binding::Kind::Const ? fits(given, global.type)
                                     : fill_depth(given, *global.declared, global.type).has_value()) {
      return;
    }
    throw error_at(global.value->at, fmt::format("'{}' is declared as {}, but this is {}", global.name,
                                                 type_text(global.type), type_text(given)));
  }
  global.type = given;
  if (kind != Binding::Kind::Param || (given.is_never() && !program.errors.is_empty())) return;
  if (!is_plain_data(given))
    throw error_at(global.at, "a param cannot be or hold a deque, an iterator or a defaultdict");
  if (mentions(given, Type::Kind::Never) || mentions(given, Type::Kind::Outcome)) {
    throw error_at(global.at, fmt::format("the type of '{}' cannot be told from its default", global.name))
        .hint(fmt::format("declare it: param {}: list of int = []", global.name));
  }
}

void expect_label(const Function& label) {
  if (label.result.is_text() || label.result.is_never()) return;
  throw error_at(label.at, fmt::format("a label is text, but this is {}", type_text(label.result)))
      .hint("write str(...) round it, or an f-string");
}

void collect_move_variables(Program& program) {
  for (std::size_t move = 0; move < program.moves.size(); ++move) {
    for (const Expr* variable : variables_of(program.moves[move])) {
      auto& known = program.move_variables;
      auto found = std::ranges::find_if(known, [&](const MoveVariable& entry) {
        return entry.name == variable->text && entry.type == variable->type;
      });
      if (found == known.end()) found = known.insert(found, {variable->text, variable->type, {}});
      found->moves.push_back(move);
    }
  }
}

/// Spells out what Python means by the code of a typed function, in terms that every back end has.
void spell_out(Program& program, Function& function) {
  if (rewrite_live_loops(function)) infer_types(program, function);
  const bool is_condition =
      std::ranges::any_of(program.endings, [&](const Ending& ending) { return &ending.condition == &function; });
  rewrite_logic(function, is_condition);
}

/// Refuses what would run, but not as it does in Python. It follows the calls of these functions.
void check_against_python(Program& program, const std::vector<const Function*>& functions) {
  if (!program.errors.is_empty()) return;
  check_second_names(program, functions);
  check_stand_ins(program, functions);
}

std::vector<const Function*> outermost_functions(const Program& program) {
  std::vector<const Function*> functions = rules_of(program);
  for (const auto* globals : {&program.params, &program.consts, &program.fields}) {
    for (const Global& global : *globals) {
      if (global.value) functions.push_back(&*global.value);
    }
  }
  for (const auto& entry : program.labels) functions.push_back(&entry.second);
  for (const Function& assertion : program.assertions) functions.push_back(&assertion);
  if (program.main) functions.push_back(&*program.main);
  return functions;
}

/// Reports the errors of a typed function, and of the helper versions that it calls. `calls` led to it.
void finish_checking(Program& program, Function& function, std::vector<const Expr*>& calls, std::set<int>& seen) {
  if (stack_is_low()) throw error_at(function.at, "helpers call each other too deeply", ErrorKind::Limit);
  if (function.errors.empty() && program.errors.is_empty()) spell_out(program, function);
  check_variable_use(program, function);
  for (Error error : function.errors) {
    for (const Expr* call : std::vector(calls.rbegin(), calls.rend()))
      error.note("note", fmt::format("in the call of '{}' on line {}", call->text, call->at.line));
    program.errors.add(error);
  }
  walk_expressions(function, [&](const Expr& call) {
    if (call.version < 0 || !seen.insert(call.version).second) return;
    HelperVersion& version = program.versions[static_cast<std::size_t>(call.version)];
    if (version.is_checked) return;
    const bool is_news = std::ranges::count(calls, call.binding, &Expr::binding) == 0;
    if (is_news) calls.push_back(&call);
    finish_checking(program, version.function, calls, seen);
    if (is_news) calls.pop_back();
  });
}

}  // namespace

void check_function(Program& program, Function& function) {
  infer_types(program, function);
  if (function.errors.empty()) mark_bag_clauses(program, function.header);
  std::vector<const Expr*> calls;
  std::set<int> seen;
  finish_checking(program, function, calls, seen);
  for (const int version : seen)
    program.versions[static_cast<std::size_t>(version)].is_checked |= program.errors.is_empty();
  if (function.role == Function::Role::Claim) check_against_python(program, {&function});
}

void check_types(Program& program) {
  std::vector<std::pair<Global*, Binding::Kind>> globals;
  for (Global& param : program.params) globals.emplace_back(&param, Binding::Kind::Param);
  for (Global& constant : program.consts) globals.emplace_back(&constant, Binding::Kind::Const);
  for (Global& field : program.fields) globals.emplace_back(&field, Binding::Kind::Field);
  std::ranges::stable_sort(globals, {}, [](const auto& entry) { return entry.first->order; });
  for (const auto& entry : globals) program.errors.attempt([&] { check_global(program, *entry.first, entry.second); });

  for (Function* rule : rules_of(program)) check_function(program, *rule);
  for (const Ending& ending : program.endings)
    program.errors.attempt([&] { expect_condition(ending.condition.body[0].exprs[0]); });
  if (program.final_points) program.errors.attempt([&] { expect_number(program.final_points->body[0].exprs[0]); });
  for (auto& entry : program.labels) {
    check_function(program, entry.second);
    program.errors.attempt([&] { expect_label(entry.second); });
  }
  for (Function& assertion : program.assertions) check_function(program, assertion);
  collect_move_variables(program);
  if (program.main) check_function(program, *program.main);
  if (program.is_from_table) return;
  check_against_python(program, outermost_functions(program));
  if (!program.errors.is_empty()) return;
  for (Function& move : program.moves) program.errors.attempt([&] { check_not_idle(move); });
}

}  // namespace zermelo::lang
