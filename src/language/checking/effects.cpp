#include "language/checking/effects.hpp"

#include <fmt/format.h>

#include <tuple>

#include "language/library.hpp"

namespace zermelo::lang {
namespace {

using Role = Function::Role;

void first(Location& place, bool happens, const Location& at) {
  if (happens && !place.is_known()) place = at;
}

void include(Effects& effects, const Effects& inner, const Location& at) {
  effects.params.insert(inner.params.begin(), inner.params.end());
  effects.fields.insert(inner.fields.begin(), inner.fields.end());
  effects.reads_turn |= inner.reads_turn;
  first(effects.state_read, inner.state_read.is_known(), at);
  if (!effects.state_hidden.is_known()) effects.hidden_field = inner.hidden_field;
  first(effects.state_hidden, inner.state_hidden.is_known(), inner.state_hidden);
  first(effects.query, inner.query.is_known(), at);
  first(effects.input_output, inner.input_output.is_known(), at);
}

auto summary_of(const Effects& effects) {
  return std::tuple(effects.params.size(), effects.fields.size(), effects.reads_turn, effects.state_hidden.is_known(),
                    effects.query.is_known(), effects.input_output.is_known());
}

void add_own_effects(const Program& program, Function& function,
                     std::map<const Function*, std::set<const Function*>>& reached) {
  Effects& effects = function.effects;
  walk_expressions(function, [&](const Expr& expr) {
    const Binding& binding = expr.binding;
    if (binding.is(Binding::Kind::Param)) effects.params.insert(binding.index);
    if (binding.is(Binding::Kind::Field)) effects.fields.insert(binding.index);
    if (binding.is(Binding::Kind::Const)) include(effects, program.global(binding).value->effects, expr.at);
    if (binding.is(Binding::Kind::Helper)) {
      const Function& helper = program.helper(binding);
      const std::set<const Function*> further = reached[&helper];
      reached[&function].insert(further.begin(), further.end());
      reached[&function].insert(&helper);
      if (&helper != &function) include(effects, helper.effects, expr.at);
    }
    effects.reads_turn |= binding.is(Binding::Kind::Turn);
    first(effects.state_read, binding.is(Binding::Kind::Field) || binding.is(Binding::Kind::Turn), expr.at);
    first(effects.query, is_query(expr.builtin) || is_on_values(expr.builtin), expr.at);
    first(effects.input_output,
          is_input_output(expr.builtin) || (binding.is(Binding::Kind::Library) && library_reads_or_prints(expr)),
          expr.at);
  });
}

void check_allowed(const Function& function) {
  const Effects& effects = function.effects;
  if (function.role == Role::Helper) return;
  if (effects.state_read.is_known() && function.role == Role::Constant) {
    throw error_at(effects.state_read, "this reads the state, which a const, a param, a bound or a start value cannot");
  }
  if (effects.state_read.is_known() && function.role == Role::Main) {
    throw error_at(effects.state_read, "this reads the state, which main cannot see")
        .hint("turn and the fields belong to a position: ask with turn=, or give a helper the values as arguments");
  }
  if (function.role == Role::Main) return;
  if (effects.state_hidden.is_known() && function.role != Role::Constant && function.role != Role::Claim) {
    throw changed_by_helper(effects.state_hidden, effects.hidden_field);
  }
  if (effects.input_output.is_known()) throw error_at(effects.input_output, "only main can read input and print");
  if (effects.query.is_known() && function.role != Role::Claim) {
    throw error_at(effects.query, "this asks the solver, which only main and claims can");
  }
}

}  // namespace

Error changed_by_helper(const Location& at, const std::string& field) {
  return error_at(at, fmt::format("'{}' is part of the state, which only a move or a symmetry can change", field));
}

void find_effects(Program& program, const std::vector<Function*>& functions) {
  std::map<const Function*, std::set<const Function*>> reached;
  for (bool grew = true; grew;) {  // nested helpers may call each other
    grew = false;
    for (Function* function : functions) {
      const auto before = std::pair(summary_of(function->effects), reached[function].size());
      add_own_effects(program, *function, reached);
      function->recursive = reached[function].contains(function);
      grew |= functions.size() > 1 && before != std::pair(summary_of(function->effects), reached[function].size());
    }
  }
  program.errors.attempt([&] { check_allowed(*functions[0]); });
}

}  // namespace zermelo::lang
