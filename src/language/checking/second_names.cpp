#include "language/checking/second_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/platform/machine.hpp"
#include "language/checking/name_follower.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {

bool holds_mutable(const Type& type) { return type.is_mutable() || std::ranges::any_of(type.items, holds_mutable); }

void check_second_names(Program& program, const std::vector<const Function*>& functions) {
  Following following{program};
  do {
    ++following.round;
    following.grew = false;
    for (const Function* function : functions) NameFollower(following, *function).run();
  } while (following.met_recursion && following.grew);
}

void NameFollower::run(const Following::Entry& entry, const Cause& cause) {
  if (stack_is_low()) throw error_at(function_.at, "helpers call each other too deeply", ErrorKind::Limit);
  now_.start();
  walk(function_.body, [&](const Stmt& stmt) {
    if (stmt.body.empty()) assigned_.merge(writes_of(stmt).rebound);
  });
  for (int i = 0; i < function_.arity; ++i) {
    if (holds_mutable(function_.locals[static_cast<std::size_t>(i)].type))
      now_.share({{Holder::Kind::Local, i}}, {{Holder::Kind::Given, i}});
  }
  for (const auto& [argument, kind] : entry) now_.add({kind, {{Holder::Kind::Local, argument}}}, {.cause = cause});
  // Each move starts from the same state, so no pass of its header leads to the next.
  clauses(function_.header, 0, [&] {
    // A cached helper starts by making its key, which is a copy in any language.
    for (std::size_t i = function_.is_cached ? 1 : 0; i < function_.body.size(); ++i)
      with_temporaries([&] { statement(function_.body[i]); });
    leave({}, {});
  });
}

Holder NameFollower::holder_of(const Expr& name) const {
  const int index = name.binding.index;
  if (name.binding.is(Binding::Kind::Field)) return {Holder::Kind::Field, index};
  if (name.binding.is(Binding::Kind::Param)) return {Holder::Kind::Param, index};
  if (name.binding.is(Binding::Kind::Const)) return {Holder::Kind::Const, index};
  if (name.binding.is(Binding::Kind::Turn)) return {Holder::Kind::Temporary, -1};  // a number is never shared
  return function_.local(name).is_kept ? Holder{Holder::Kind::Cache, version_} : Holder{Holder::Kind::Local, index};
}

Path NameFollower::temporary() {
  Path path{{Holder::Kind::Temporary, temporaries_++}};
  now_.clear(path);
  return path;
}

Path NameFollower::hold(const Held& held) {
  Path path = temporary();
  if (held) now_.share(path, *held);
  return path;
}

void NameFollower::with_temporaries(const Action& action) {
  const int first = temporaries_;
  action();
  if (temporaries_ == first) return;
  now_.erase_if([&](const Fact& fact) {
    return fact.path.holder.is(Holder::Kind::Temporary) && fact.path.holder.index >= first;
  });
  temporaries_ = first;
}

void NameFollower::read(const Path& path, Reading how, const Location& at) {
  const Holder& holder = path.holder;
  if (holder.is_global()) globals_read_.insert(holder);
  if (holder.is(Holder::Kind::Local) && function_.locals[static_cast<std::size_t>(holder.index)].is_in_block) return;
  if (holder.is(Holder::Kind::Temporary) && library_depth_ > 0) return;
  if (const auto* found = now_.difference(path, how)) report(found->first, found->second.cause, at);
  if (!holder.is(Holder::Kind::Local) || !path.steps.empty() || !now_.has(Fact::Kind::Iterator, path)) return;
  if (library_depth_ > 0) {
    read_by_library_.emplace(holder, at);
  } else if (how != Reading::Size && how != Reading::Through) {
    now_.add({Fact::Kind::Spent, path}, {.cause = {at}});
  }
}

void NameFollower::read_globals(const Location& at, bool with_fields) {
  for (const auto& [fact, grounds] : now_.facts()) {
    const bool is_read = fact.path.holder.is_global() && (with_fields || !fact.path.holder.is(Holder::Kind::Field));
    if (is_read && (fact.is(Fact::Kind::Changed) || fact.is(Fact::Kind::Stored))) report(fact, grounds.cause, at);
  }
}

std::string NameFollower::name_of(const Holder& holder) const {
  const Program& program = following_.program;
  const auto index = static_cast<std::size_t>(holder.index);
  std::string name;
  if (holder.is(Holder::Kind::Cache))
    return fmt::format("the result that '{}' has cached", program.versions[index].function.name);
  if (holder.is(Holder::Kind::Local)) name = function_.locals[index].name;
  if (holder.is(Holder::Kind::Field)) name = program.fields[index].name;
  if (holder.is(Holder::Kind::Param)) name = program.params[index].name;
  if (holder.is(Holder::Kind::Const)) name = program.consts[index].name;
  if (name.find('@') != std::string::npos) return "a value that a helper keeps between its calls";
  return name.empty() || name.starts_with('$') ? "a value that is still in use" : fmt::format("'{}'", name);
}

Cause NameFollower::cause_of(const Expr& place) const {
  const Expr* root = root_of(place);
  if (root == nullptr) return {place.at};
  const bool is_hidden = root->binding.is(Binding::Kind::Local) && function_.local(*root).is_in_block;
  return {root->at, is_hidden ? "" : root->text};
}

void NameFollower::report(const Fact& fact, const Cause& cause, const Location& read_at) {
  ErrorList& errors = following_.program.errors;
  const std::string name = name_of(fact.path.holder);
  const std::string where = read_at.is_known() ? fmt::format(", which is read on line {}", read_at.line) : "";
  if (fact.is(Fact::Kind::Spent)) {
    return errors.add(error_at(read_at, fmt::format("in Python {} is an iterator, which line {} has already read", name,
                                                    cause.at.line))
                          .hint("write list(...) round it where it is made"));
  }
  if (std::ranges::count(fact.path.steps, Step::Kind::Source, &Step::kind) > 0) {
    return errors.add(error_at(cause.at, fmt::format("in Python an iterator or a view would see this change, but here "
                                                     "it holds a copy{}",
                                                     where))
                          .hint("write list(...) round it where it is made, or run over a .copy()"));
  }
  if (fact.is(Fact::Kind::NewKey) && cause.name.empty() && cause.helper.empty()) {
    return errors.add(
        error_at(cause.at,
                 fmt::format("in Python this would add a missing key to {}{}, but here it does not", name, where))
            .hint("read it with .get(key, default), or work on a .copy() in a variable of this function"));
  }
  if (!cause.helper.empty()) {
    return errors.add(
        error_at(cause.at, fmt::format("in Python this call of '{}' would change {}{}, but here it changes a copy",
                                       cause.helper, name, where))
            .hint("to change the original, return what was changed and assign it; to leave it alone, pass a .copy()"));
  }
  const std::string changed = cause.name.empty() ? "this" : fmt::format("this change to '{}'", cause.name);
  const bool is_nested = fact.path.steps.size() > (fact.is(Fact::Kind::Stored) ? 1U : 0U);
  errors.add(error_at(cause.at, fmt::format("in Python {} would also change {}{}, but here that is a separate copy",
                                            changed, name, where))
                 .hint(fmt::format("if a copy is meant, make one with .copy(){}; otherwise change the original",
                                   is_nested ? " (the lists inside it need copies of their own)" : "")));
}

/// Keeps what a caller can see. The globals are seen by whatever runs next.
void NameFollower::leave(const Held& result, const Location& at, bool keeps_state) {
  if (function_.role != Function::Role::Main)
    read_globals(function_.role == Function::Role::Move ? Location() : at, keeps_state);
  if (result) now_.share({{Holder::Kind::Result, 0}}, *result);
  now_.forget([](const Binding& variable) { return variable.is(Binding::Kind::Local); });
  const auto is_captured = [&](const Holder& holder) {
    return function_.locals[static_cast<std::size_t>(holder.index)].is_captured;
  };
  now_.erase_if([&](const Fact& fact) {
    const Holder& holder = fact.path.holder;
    if (holder.is(Holder::Kind::Local))
      return !function_.locals[static_cast<std::size_t>(holder.index)].is_given_back();
    return holder.is(Holder::Kind::Temporary);
  });
  std::set<Holder> handed_back;
  for (const auto& [fact, grounds] : now_.facts()) {
    const bool is_whole_argument =
        fact.path.holder.is(Holder::Kind::Given) && fact.path.steps.empty() && !is_captured(fact.path.holder);
    if (is_whole_argument && fact.is(Fact::Kind::Same) && fact.other.holder.is(Holder::Kind::Result))
      handed_back.insert(fact.path.holder);
  }
  Sharing seen(terms_);
  if (now_.is_reached()) seen.start();
  for (const auto& [fact, grounds] : now_.facts()) {
    Grounds kept = grounds;
    if (fact.is_change() && handed_back.contains(fact.path.holder)) kept.strength = Strength::Excused;
    seen.add(fact, std::move(kept));
  }
  returned_.join(seen);
  now_.stop();
}

const CallSummary& NameFollower::summary_of(const Expr& call, const std::vector<Held>& arguments) {
  Following::Entry entry;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for (const Fact::Kind kind : {Fact::Kind::Iterator, Fact::Kind::View, Fact::Kind::NewKey}) {
      if (arguments[i] && now_.has(kind, *arguments[i])) entry.emplace(static_cast<int>(i), kind);
    }
  }
  CallSummary& summary =
      following_.summaries.try_emplace({call.version, entry}, CallSummary{Sharing(terms_)}).first->second;
  following_.met_recursion |= summary.is_open;
  if (summary.round == following_.round) return summary;
  summary.round = following_.round;
  summary.is_open = true;
  NameFollower callee(following_, following_.program.callee(call), call.version);
  callee.run(entry, {.at = call.at, .helper = call.text});
  summary.is_open = false;
  const std::size_t globals = summary.globals_read.size();
  summary.globals_read.merge(callee.globals_read_);
  following_.grew |= summary.at_return.join(callee.returned_) || summary.globals_read.size() > globals;
  return summary;
}

NameFollower::Held NameFollower::helper_call(const Expr& call) {
  const bool is_discarded = &call == discarded_;
  std::vector<Held> arguments = operands(call, Reading::Handed);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (holds_mutable(call[i].type)) arguments[i] = hold(arguments[i]);
  }
  const CallSummary& summary = summary_of(call, arguments);
  if (!summary.at_return.is_reached()) now_.stop();
  for (const Expr& argument : call.operands) {
    if (argument.is_written()) rebind(argument);
  }
  const Path result = temporary();
  const auto here = [&](Path path) {
    const auto index = static_cast<std::size_t>(path.holder.index);
    if (path.holder.is(Holder::Kind::Given))
      path.holder = arguments[index] ? arguments[index]->holder : temporary().holder;
    else if (path.holder.is(Holder::Kind::Local))
      path.holder = holder_of(call[index]);
    else if (path.holder.is(Holder::Kind::Result))
      path.holder = result.holder;
    return path;
  };
  const auto is_callees = [](const Path& path) {
    return path.holder.is(Holder::Kind::Local) || path.holder.is(Holder::Kind::Result);
  };

  // First the changes to what it was given, which it could itself have seen in its other arguments and the globals.
  std::set<Holder> excused;
  for (const auto& [fact, grounds] : summary.at_return.facts()) {
    if (!fact.is_change() || !fact.path.holder.is(Holder::Kind::Given)) continue;
    const bool is_captured = call[static_cast<std::size_t>(fact.path.holder.index)].is_written();
    if (grounds.strength == Strength::Excused && !is_discarded) {
      excused.insert(fact.path.holder);
    } else {
      now_.change(fact.kind, here(fact.path), is_captured ? grounds.cause : Cause{.at = call.at, .helper = call.text});
    }
  }
  for (const Held& argument : arguments) {
    if (argument) read(*argument, Reading::Handed, call.at);
  }
  for (const Holder& global : summary.globals_read) read({global}, Reading::Handed, call.at);
  if (following_.program.callee(call).effects.query.is_known()) read_globals(call.at, false);

  // Then what its result and the captured variables now hold.
  for (const auto& [fact, grounds] : summary.at_return.facts()) {
    if (!fact.is(Fact::Kind::Same) || !is_callees(fact.path) || is_callees(fact.other)) continue;
    Grounds link = grounds;
    if (excused.contains(fact.other.holder)) link.strength = Strength::Excused;
    now_.share(here(fact.path), here(fact.other), link);
  }
  for (const auto& [fact, grounds] : summary.at_return.facts()) {
    if (fact.is(Fact::Kind::Same) && is_callees(fact.path) && is_callees(fact.other))
      now_.add({fact.kind, here(fact.path), here(fact.other)}, grounds);
    if (!fact.is(Fact::Kind::Same) &&
        (is_callees(fact.path) || (fact.is(Fact::Kind::NewKey) && fact.path.holder.is_global())))
      now_.add({fact.kind, here(fact.path)}, grounds);
  }
  return holds_mutable(call.type) ? Held(result) : std::nullopt;
}

}  // namespace zermelo::lang
