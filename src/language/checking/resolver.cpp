#include "language/checking/resolver.hpp"

#include <algorithm>

#include "language/checking/effects.hpp"
#include "language/checking/memoisation.hpp"
#include "language/checking/resolution.hpp"

namespace zermelo::lang {
namespace {

void add_bounds(DeclaredType& type, std::vector<Function*>& functions) {
  for (Function& bound : type.bounds) functions.push_back(&bound);
  for (DeclaredType& item : type.items) add_bounds(item, functions);
}

void check_unique(std::vector<std::pair<std::string, Location>> names, ErrorList& errors) {
  std::ranges::stable_sort(names, {}, [](const auto& entry) { return entry.second.line; });
  std::map<std::string, int> lines;
  for (const auto& [name, at] : names) {
    if (const auto [earlier, fresh] = lines.emplace(name, at.line); !fresh)
      errors.add(declared_twice(name, at, earlier->second));
  }
}

}  // namespace

void resolve_function(Program& program, Function& function) {
  Captures captures(function);
  Resolution(program, function, captures).run();
  captures.pass_as_arguments(program);
  find_effects(program, captures.functions());
  if (function.is_cached) add_state_to_key(program, function);
}

void resolve_library_function(Function& definition) {
  Program empty;
  Captures none(definition);
  Resolution(empty, definition, none).run();
  empty.errors.throw_if_any();
}

void resolve_names(Program& program) {
  std::vector<std::pair<std::string, Location>> names;
  std::vector<std::pair<std::string, Location>> move_names;
  std::vector<Function*> functions;
  for (auto* globals : {&program.params, &program.consts, &program.fields}) {
    for (Global& global : *globals) {
      names.emplace_back(global.name, global.at);
      if (global.declared) add_bounds(*global.declared, functions);
      if (global.value) functions.push_back(&*global.value);
    }
  }
  for (Function& helper : program.helpers) {
    if (helper.is_nested) continue;
    names.emplace_back(helper.name, helper.at);
    functions.push_back(&helper);
  }
  for (const Function& move : program.moves) move_names.emplace_back(move.name, move.at);
  check_unique(std::move(names), program.errors);
  check_unique(std::move(move_names), program.errors);

  std::ranges::copy(rules_of(program), std::back_inserter(functions));
  for (auto& [move, label] : program.labels) functions.push_back(&label);
  for (Function& assertion : program.assertions) functions.push_back(&assertion);
  if (program.main) functions.push_back(&*program.main);
  std::ranges::stable_sort(functions, {}, &Function::order);
  for (Function* function : functions) resolve_function(program, *function);
}

}  // namespace zermelo::lang
