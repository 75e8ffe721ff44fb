#include "language/checking/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "language/library.hpp"

namespace zermelo::lang {
namespace {

template <class Declarations>
const auto* named(const Declarations& declarations, const std::string& name) {
  const auto found = std::ranges::find_if(declarations, [&](const auto& entry) { return entry.name == name; });
  return found == declarations.end() ? nullptr : &*found;
}

const Function* top_level_helper(const Program& program, const std::string& name) {
  const auto found = std::ranges::find_if(
      program.helpers, [&](const Function& helper) { return helper.name == name && !helper.is_nested; });
  return found == program.helpers.end() ? nullptr : &*found;
}

bool is_known_call(const std::string& name, bool is_method) {
  const bool is_in_library = std::ranges::count(library_names(), (is_method ? "." : "") + name) > 0;
  return is_in_library || (is_method ? find_method(name) : find_function(name)) != nullptr;
}

Error used_too_early(const Expr& use, const Location& declared) {
  return error_at(use.at, fmt::format("'{}' is used before it is declared", use.text))
      .hint(fmt::format("it is declared on line {}: move that above this", declared.line));
}

}  // namespace

Binding Scope::find_own(const std::string& name) const {
  for (std::size_t i = nested_.size(); i-- > 0;) {
    if (function_.locals[static_cast<std::size_t>(nested_[i])].name == name) return {Binding::Kind::Local, nested_[i]};
  }
  const auto local = locals_.find(name);
  return local != locals_.end() ? Binding{Binding::Kind::Local, local->second} : Binding{};
}

std::optional<OuterVariable> Scope::find_outer(const std::string& name) const {
  for (const Scope* scope = outer_; scope != nullptr; scope = scope->outer_) {
    const Binding found = scope->find_own(name);
    const bool is_own =
        found.is(Binding::Kind::Local) && !scope->function_.locals[static_cast<std::size_t>(found.index)].is_captured;
    if (is_own) return OuterVariable{&scope->function_, found.index};
  }
  return std::nullopt;
}

Binding Scope::find(const std::string& name) const {
  const Binding own = find_own(name);
  return own.is(Binding::Kind::None) ? find_global(name) : own;
}

Binding Scope::find_or_capture(const std::string& name) {
  const std::optional<OuterVariable> outer = find_own(name).is(Binding::Kind::None) ? find_outer(name) : std::nullopt;
  return outer ? Binding{Binding::Kind::Local, captures_->local_for(function_, *outer)} : find(name);
}

bool Scope::is_variable(const std::string& name) const {
  return !find(name).is(Binding::Kind::None) || find_outer(name);
}

bool Scope::declare_nonlocal(const std::string& name) {
  const std::optional<OuterVariable> outer = find_outer(name);
  if (outer) locals_.emplace(name, captures_->local_for(function_, *outer));
  return outer.has_value();
}

void Scope::declare_helper(int helper) {
  const Function& declared = program_.helper({Binding::Kind::Helper, helper});
  const auto [earlier, is_new] = helpers_.emplace(declared.name, helper);
  if (!is_new)
    throw declared_twice(declared.name, declared.at, program_.helper({Binding::Kind::Helper, earlier->second}).at.line);
}

Error declared_twice(const std::string& name, const Location& at, int first_line) {
  return error_at(at, fmt::format("'{}' is already declared on line {}", name, first_line));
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
  if (const auto nested = helpers_.find(name); nested != helpers_.end()) return {Binding::Kind::Helper, nested->second};
  if (outer_ != nullptr) return outer_->find_helper(name);
  const Function* found = top_level_helper(program_, name);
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
  for (const Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    for (const Local& local : scope->function_.locals) {
      if (is_variable(local.name) && !local.name.starts_with('$')) visible.push_back(local.name);
    }
  }
  if (!find_helper(name.text).is(Binding::Kind::None) || is_known_call(name.text, false)) {
    return not_a_value(name);
  }
  const std::string advice = advice_for(name.text);
  return error_at(name.at, fmt::format("unknown name '{}'", name.text))
      .hint(advice.empty() ? suggest(name.text, visible) : advice);
}

void Scope::check_not_declared_later(const Expr& call) const {
  if (const Function* later = top_level_helper(program_, call.text)) throw used_too_early(call, later->at);
}

Error Scope::unknown_function(const Expr& call) const {
  std::vector<std::string> visible = call.is_method ? method_names() : function_names();
  for (const std::string& name : library_names()) {
    if (name.starts_with('.') == call.is_method) visible.push_back(name.substr(call.is_method ? 1 : 0));
  }
  for (const Function& helper : program_.helpers) {
    if (!call.is_method && find_helper(helper.name).is(Binding::Kind::Helper)) visible.push_back(helper.name);
  }
  std::string hint = advice_for(call.text);
  if (is_known_call(call.text, !call.is_method) && hint.empty())
    hint = fmt::format(fmt::runtime(call.is_method ? "it is a function: {}(...)" : "it is a method: xs.{}(...)"),
                       call.text);
  if (!call.is_method && is_variable(call.text)) hint = "it is a variable, and a variable cannot hold a function";
  return error_at(call.at, fmt::format("unknown {} '{}'", call.is_method ? "method" : "function", call.text))
      .hint(hint.empty() ? suggest(call.text, visible) : hint);
}

Error not_a_value(const Expr& function) {
  const bool is_lambda = function.is(Expr::Kind::Lambda);
  return error_at(function.at,
                  fmt::format("{} is a function, not a value", is_lambda ? "this" : "'" + function.text + "'"))
      .hint(is_lambda ? "a lambda can be named, or given to key=, map, filter, reduce and the like"
                      : fmt::format("call it: {}(...)", function.text));
}

}  // namespace zermelo::lang
