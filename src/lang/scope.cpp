#include "lang/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace zermelo::lang {
namespace {

template <class Declarations>
const auto* named(const Declarations& declarations, const std::string& name) {
  const auto found = std::ranges::find_if(declarations, [&](const auto& entry) { return entry.name == name; });
  return found == declarations.end() ? nullptr : &*found;
}

Error used_too_early(const Expr& use, const Location& declared) {
  return error_at(use.at, fmt::format("'{}' is used before it is declared", use.text))
      .hint(fmt::format("it is declared on line {}: move that above this", declared.line));
}

}  // namespace

Binding Scope::find(const std::string& name) const {
  for (std::size_t i = nested_.size(); i-- > 0;) {
    if (function_.locals[static_cast<std::size_t>(nested_[i])].name == name) return {Binding::Kind::Local, nested_[i]};
  }
  const auto local = locals_.find(name);
  return local != locals_.end() ? Binding{Binding::Kind::Local, local->second} : find_global(name);
}

Binding Scope::find_global(const std::string& name) const {
  if (name == "turn") return {Binding::Kind::Turn};
  for (const auto& [kind, globals] :
       {std::pair(Binding::Kind::Param, &program_.params), std::pair(Binding::Kind::Const, &program_.consts),
        std::pair(Binding::Kind::Field, &program_.fields)}) {
    const Global* found = named(*globals, name);
    if (found == nullptr || found->order >= function_.order) continue;
    if (kind == Binding::Kind::Field && function_.role == Function::Role::Main) continue;
    return {kind, static_cast<int>(found - globals->data())};
  }
  return {};
}

Binding Scope::find_helper(const std::string& name) const {
  const Function* found = named(program_.helpers, name);
  if (found == nullptr || found->order > function_.order) return {};
  return {Binding::Kind::Helper, static_cast<int>(found - program_.helpers.data())};
}

void Scope::declare(const std::string& name, const Location& at) {
  if (locals_.emplace(name, static_cast<int>(function_.locals.size())).second) function_.locals.push_back({name, at});
}

void Scope::expose(int local) {
  const Local& variable = function_.locals[static_cast<std::size_t>(local)];
  if (!locals_.emplace(variable.name, local).second && variable.name != "_") {
    throw error_at(variable.at, fmt::format("'{}' is named twice", variable.name));
  }
}

Binding Scope::open(const std::string& name, const Location& at) {
  nested_.push_back(static_cast<int>(function_.locals.size()));
  function_.locals.push_back({.name = name, .at = at, .scoped = true});
  return {Binding::Kind::Local, nested_.back()};
}

Error Scope::unknown_variable(const Expr& name) const {
  if (function_.role == Function::Role::Main && named(program_.fields, name.text) != nullptr) {
    return error_at(name.at, fmt::format("'{}' is a state field, which main cannot see", name.text))
        .hint("give the position to a query: outcome(...), grundy(...), margin(...)");
  }
  std::vector<std::string> visible{"WIN", "LOSE", "DRAW", "True", "False", "turn"};
  for (const auto* globals : {&program_.fields, &program_.params, &program_.consts}) {
    if (const Global* later = named(*globals, name.text)) return used_too_early(name, later->at);
    for (const Global& global : *globals) visible.push_back(global.name);
  }
  for (const Local& local : function_.locals) visible.push_back(local.name);
  if (!find_helper(name.text).is(Binding::Kind::None) || find_function(name.text) != nullptr) {
    return error_at(name.at, fmt::format("'{}' is a function, not a value", name.text))
        .hint(fmt::format("call it: {}(...)", name.text));
  }
  const std::string advice = advice_for(name.text);
  return error_at(name.at, fmt::format("unknown name '{}'", name.text))
      .hint(advice.empty() ? suggest(name.text, visible) : advice);
}

Error Scope::unknown_function(const Expr& call) const {
  if (const Function* later = named(program_.helpers, call.text)) return used_too_early(call, later->at);
  std::vector<std::string> visible = function_names();
  for (const Function& helper : program_.helpers) visible.push_back(helper.name);
  std::string hint = advice_for(call.text);
  if (!find(call.text).is(Binding::Kind::None)) hint = "it is a variable: index it with [ ]";
  if (find_method(call.text) != nullptr) hint = fmt::format("it is a method: xs.{}(...)", call.text);
  return error_at(call.at, fmt::format("unknown function '{}'", call.text))
      .hint(hint.empty() ? suggest(call.text, visible) : hint);
}

}  // namespace zermelo::lang
