#include <algorithm>
#include <utility>

#include "language/checking/name_follower.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

bool wraps_sequences(const Expr& expr) {
  return expr.calls(Builtin::Enumerate) || expr.calls(Builtin::Zip) || expr.calls(Builtin::Reversed);
}

bool is_dict_view(const Expr& expr) {
  return expr.in_python == InPython::Keys || expr.in_python == InPython::Values || expr.in_python == InPython::Items;
}

bool is_python_iterator(const Expr& expr) {
  return expr.in_python == InPython::Iterator || expr.in_python == InPython::Groups || expr.lazy ||
         wraps_sequences(expr);
}

bool has_mutable_items(const Type& type) { return std::ranges::any_of(type.items, holds_mutable); }

}  // namespace

NameFollower::Held NameFollower::value(const Expr& expr, Reading how) {
  if (!now_.is_reached()) return std::nullopt;
  library_depth_ += expr.is_inlined ? 1 : 0;
  Held held = evaluated(expr, how);
  library_depth_ -= expr.is_inlined ? 1 : 0;
  if (library_depth_ == 0) {
    for (const auto& [holder, at] : std::exchange(read_by_library_, {}))
      now_.add({Fact::Kind::Spent, {holder}}, {.cause = {at}});
  }
  if (!holds_mutable(expr.type) || expr.in_python == InPython::DeepCopy) return std::nullopt;
  if (expr.in_python != InPython::ShallowCopy) return how == Reading::Whole ? held : as_python_gives(expr, held);
  if (!held || !has_mutable_items(expr.type)) return std::nullopt;
  const Path copy = temporary();
  now_.share(copy.item(), held->item());
  return copy;
}

NameFollower::Held NameFollower::evaluated(const Expr& expr, Reading how) {
  using Kind = Expr::Kind;
  switch (expr.kind) {
    case Kind::Name:
    case Kind::Index: {
      Held path = locate(expr, false);
      if (path) read(*path, how, expr.at);
      return path;
    }
    case Kind::Not: test(expr[0]); return std::nullopt;
    case Kind::And:
      branch(
          expr[0], [&] { test(expr[1]); }, [] {});
      return std::nullopt;
    case Kind::Or:
      branch(
          expr[0], [] {}, [&] { test(expr[1]); });
      return std::nullopt;
    case Kind::Compare: compare(expr); return std::nullopt;
    case Kind::Conditional: {
      const Path result = temporary();
      const auto take = [&](const Expr& chosen) {
        if (const Held held = value(chosen, how)) now_.share(result, *held);
      };
      branch(
          expr[0], [&] { take(expr[1]); }, [&] { take(expr[2]); });
      return result;
    }
    case Kind::Block: return block_value(expr, how);
    case Kind::Call: return expr.version >= 0 ? helper_call(expr) : builtin(expr);
    case Kind::List:
    case Kind::Tuple:
    case Kind::Comprehension: return collection(expr);
    case Kind::Binary:
    case Kind::Slice:
    case Kind::Star: {
      // The items that `*` repeats are not linked to each other: `[[0] * c] * r` has rows of its own.
      const std::vector<Held> parts = operands(expr, Reading::Whole);
      if (!has_mutable_items(expr.type)) return std::nullopt;
      const Path result = temporary();
      const bool joins_all = expr.is(Kind::Binary) && expr.op == Op::Add && is_whole(expr[0]) && is_whole(expr[1]);
      if (joins_all && parts[0] && parts[1]) note_repeats(result, *parts[0], *parts[1]);
      for (std::size_t i = 0; i < parts.size(); ++i) share_items(result.item(), parts[i], expr[i].type);
      return result;
    }
    case Kind::Unary:
    case Kind::Range:
    case Kind::Attribute: operands(expr, Reading::Whole); return std::nullopt;
    case Kind::Number:
    case Kind::Truth:
    case Kind::Outcome:
    case Kind::Text:
    case Kind::Omitted:
    case Kind::Method:
    case Kind::Clause:
    case Kind::Lambda:
    case Kind::Invalid: return std::nullopt;
  }
  return std::nullopt;
}

NameFollower::Held NameFollower::block_value(const Expr& expr, Reading how) {
  block(expr.body);
  if (&expr == discarded_ && !expr.operands.empty()) discarded_ = &expr[0];
  Held result = expr.operands.empty() ? Held() : value(expr[0], how);
  if (result) result = hold(result);
  for (const int local : expr.locals) now_.clear({{Holder::Kind::Local, local}});
  for (const Stmt& stmt : expr.body) {
    if (stmt.is(Stmt::Kind::Let))
      for_each_name(stmt.exprs[0], [&](const Expr& name) { now_.clear({holder_of(name)}); });
  }
  return result;
}

NameFollower::Held NameFollower::collection(const Expr& expr) {
  constexpr std::size_t kMostToldApart = 16;
  const Path result = temporary();
  const auto add = [&](const Expr& item, Step step) {
    with_temporaries([&] {
      if (const Held held = value(item, Reading::Handed)) now_.share(result.then(step), *held);
    });
  };
  if (expr.is(Expr::Kind::Comprehension)) {
    clauses(expr.operands, 1, [&] { add(expr[0], {}); });
  } else {
    for (std::size_t i = 0; i < expr.operands.size(); ++i)
      add(expr[i], expr.operands.size() <= kMostToldApart ? member(static_cast<std::int64_t>(i)) : Step());
  }
  if (!has_mutable_items(expr.type)) return std::nullopt;
  read(result, Reading::Handed, expr.at);
  return result;
}

NameFollower::Held NameFollower::as_python_gives(const Expr& expr, Held held) {
  const bool is_view = is_dict_view(expr) || expr.calls(Builtin::Range);
  if (!is_python_iterator(expr) && !is_view) return held;
  const Path result = hold(held);
  // What `iter` gives is used up here as it is in Python.
  if (!expr.type.is(Type::Flavour::Iterator)) now_.add({is_view ? Fact::Kind::View : Fact::Kind::Iterator, result});
  if (expr.in_python == InPython::Groups) now_.add({Fact::Kind::Iterator, result.item().then(member(1))});
  add_sources(result, expr);
  return result;
}

/// Links an iterator or a view to all that Python's would look at only when it is read.
void NameFollower::add_sources(const Path& iterator, const Expr& source) {
  const Path sources = iterator.then({Step::Kind::Source});
  const auto is_variable = [&](const Expr& name) {
    return name.is(Expr::Kind::Name) && !name.binding.is(Binding::Kind::Turn) &&
           !name.binding.is(Binding::Kind::Discard) &&
           !(name.binding.is(Binding::Kind::Local) && function_.local(name).is_in_block);
  };
  const std::function<Path(const Expr&)> path_of = [&](const Expr& place) {
    return place.is(Expr::Kind::Name) ? Path{holder_of(place)} : item_of(path_of(place[0]), place);
  };
  if (const Expr* root = root_of(source)) {
    if (is_variable(*root) && holds_mutable(source.type)) now_.share(sources, path_of(source));
    return;
  }
  if (source.is_inlined && (is_python_iterator(source) || is_dict_view(source))) {
    walk(source, [&](const Expr& inner) {
      if (inner.is_read_late && &inner != &source && root_of(inner) != nullptr) add_sources(iterator, inner);
    });
  }
  if (wraps_sequences(source)) {
    for (const Expr& operand : source.operands) add_sources(iterator, operand);
  }
  if (!is_python_iterator(source)) return;
  if (source.is(Expr::Kind::Block) && !source.operands.empty() && source[0].lazy)
    return add_sources(iterator, source[0]);
  if (!source.lazy) return;
  // A generator takes its first sequence at once, and looks up every other name as it runs.
  add_sources(iterator, source[1][1]);
  std::set<Binding> own;
  walk(source, [&](const Expr& inner) {
    if (inner.is(Expr::Kind::Clause)) for_each_name(inner[0], [&](const Expr& name) { own.insert(name.binding); });
  });
  for (std::size_t i = 0; i < source.operands.size(); ++i) {
    if (i == 1) continue;
    walk(source[i], [&](const Expr& name) {
      if (!is_variable(name) || !own.insert(name.binding).second) return;
      add_sources(iterator, name);
      now_.add({Fact::Kind::Same, sources, Path{holder_of(name)}.then({Step::Kind::Variable})});
    });
  }
}

void NameFollower::test(const Expr& condition) {
  const Held held = value(condition, Reading::Size);
  if (!held || library_depth_ > 0) return;
  if (now_.has(Fact::Kind::Iterator, *held) || condition.type.is(Type::Flavour::Iterator)) {
    following_.program.errors.add(
        error_at(condition.at, "in Python this is an iterator, which is true even if it is empty")
            .hint("write list(...) round it where it is made"));
  }
}

void NameFollower::compare(const Expr& chain) {
  const bool is_key_test =
      chain.comparisons.size() == 1 && is_membership(chain.comparisons[0]) && chain[1].type.is_keyed();
  if (is_key_test) {
    value(chain[0]);
    value(chain[1], Reading::Size);
    return;
  }
  const std::vector<Held> held = operands(chain, Reading::Compared);
  for (std::size_t i = 0; i < chain.comparisons.size() && library_depth_ == 0; ++i) {
    if (is_membership(chain.comparisons[i])) continue;
    for (const std::size_t side : {i, i + 1}) {
      const auto is_a = [&](Fact::Kind kind) { return held[side] && now_.has(kind, *held[side]); };
      if (!is_a(Fact::Kind::Iterator) && !is_a(Fact::Kind::View)) continue;
      following_.program.errors.add(
          error_at(chain[side].at, "in Python this is not a list, and does not compare as one")
              .hint("write list(...) or set(...) round it"));
    }
  }
}

/// Python holds on to each operand itself, and so sees what a later one does to it, as in `xs + [xs.pop()]`.
std::vector<NameFollower::Held> NameFollower::operands(const Expr& expr, Reading how) {
  std::vector<Held> held;
  for (const Expr& operand : expr.operands) {
    const Held given = value(operand, how);
    held.push_back(given && &operand != &expr.operands.back() ? Held(hold(given)) : given);
  }
  for (std::size_t i = 0; i + 1 < held.size(); ++i) {
    if (held[i]) read(*held[i], Reading::Handed, expr.at);
  }
  return held;
}

Step NameFollower::step_for(const Expr& index) {
  const std::optional<Terms::Id> term = terms_.of(index);
  return term ? Step{Step::Kind::At, *term} : Step();
}

Path NameFollower::item_of(const Path& whole, const Expr& index) {
  const Type& type = index[0].type;
  const Path item = whole.then(type.is_tuple() && index.number >= 0 ? member(index.number) : step_for(index[1]));
  return type.is_dict() ? item.then(member(1)) : item;
}

void NameFollower::share_items(const Path& to, const Held& from, const Type& type) {
  if (from && !type.is_dict() && has_mutable_items(type)) now_.share(to, from->item());
}

void NameFollower::note_repeats(const Path& joined, const Path& first, const Path& second) {
  const bool have_common_item = std::ranges::any_of(now_.facts(), [&](const auto& entry) {
    const Fact& fact = entry.first;
    return fact.is(Fact::Kind::Same) && fact.path.steps.size() <= first.steps.size() + 1 &&
           now_.may_overlap(fact.path, first) && now_.may_overlap(fact.other, second);
  });
  if (have_common_item || first == second) now_.add({Fact::Kind::Same, joined.item(), joined.item()});
}

/// Follows the indices of a place, and reads nothing of it yet.
NameFollower::Held NameFollower::locate(const Expr& expr, bool is_target) {
  if (expr.is(Expr::Kind::Name)) {
    if (expr.binding.is(Binding::Kind::Const)) {
      for (const int param : following_.program.global(expr.binding).value->effects.params)
        read({{Holder::Kind::Param, param}}, Reading::Handed, expr.at);
    }
    return holds_mutable(expr.type) ? Held(Path{holder_of(expr)}) : std::nullopt;
  }
  if (!expr.is(Expr::Kind::Index)) return value(expr, Reading::Through);
  const Held whole = locate(expr[0], is_target);
  value(expr[1]);
  const Held fallback = expr.operands.size() > 2 ? value(expr[2], Reading::Handed) : std::nullopt;
  if (!whole) return std::nullopt;
  const Path item = item_of(*whole, expr);
  if (expr.operands.size() > 2) {
    store(expr, whole->then(step_for(expr[1])));
    if (fallback) now_.share(item, *fallback);
  } else if (expr[0].type.is(Type::Flavour::DefaultDict)) {
    const std::optional<Terms::Literal> is_key = terms_.membership(expr[1], expr[0]);
    if (is_key && now_.knows(*is_key)) return item;
    now_.change(Fact::Kind::NewKey, *whole, {expr.at});
    if (!is_target && !expr[0].is_changed) now_.add({Fact::Kind::NewKey, *whole}, {.cause = {expr.at}});
  }
  return item;
}

NameFollower::Held NameFollower::builtin(const Expr& call) {
  using enum Builtin;
  if (changes_receiver(call.builtin) && !call.binding.is(Binding::Kind::Library) && call[0].type.is_list())
    return edit_call(call);
  if (call.calls(Bool) || call.calls(Len)) {
    for (const Expr& operand : call.operands) call.calls(Bool) ? test(operand) : void(value(operand, Reading::Size));
    return std::nullopt;
  }
  const std::vector<Held> given = operands(call, Reading::Whole);
  if (is_query(call.builtin)) read_globals(call.at, false);
  const bool picks = call.calls(Min) || call.calls(Max);
  if (!(picks ? holds_mutable(call.type) : has_mutable_items(call.type))) return std::nullopt;
  const Path result = temporary();
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!given[i]) continue;
    const Type& type = call[i].type;
    switch (call.builtin) {
      case List:
      case Reversed:
      case Sorted:
      case AsTuple:
      case AsDeque:
      case AsIterator:
      case AsDict: share_items(result.item(), given[i], type); break;
      case Items: now_.share(result.item(), given[i]->item()); break;
      case Enumerate: share_items(result.item().then(member(1)), given[i], type); break;
      case Zip: share_items(result.item().then(member(static_cast<std::int64_t>(i))), given[i], type); break;
      case Min:
      case Max: now_.share(result, i == 0 && call.positional_count() == 1 ? given[i]->item() : *given[i]); break;
      case Sum: now_.share(result.item(), i == 0 ? given[i]->item().item() : given[i]->item()); break;
      case WithFallback: now_.share(result.item().then(member(1)), *given[i]); break;
      case Combinations:
      case Multisets:
      case Product:
      case Permutations: share_items(result.item().item(), given[i], type); break;
      default: break;  // the built-ins that Python lacks give all new values
    }
  }
  return result;
}

NameFollower::Held NameFollower::edit_call(const Expr& call) {
  using enum Builtin;
  const Held list = locate(call[0], true);
  Held argument;
  for (std::size_t i = 1; i < call.operands.size(); ++i)
    argument = value(call[i], call.calls(Extend) ? Reading::Whole : Reading::Handed);
  if (!list) return std::nullopt;
  const bool looks_at_items = call.calls(Sort) || call.calls(Remove) || call.calls(Replace);
  read(*list, looks_at_items ? Reading::Handed : Reading::Through, call[0].at);
  Held result;
  if (call.calls(Pop) || call.calls(Discard)) {
    const Path item = list->then(call.operands.size() > 1 ? step_for(call[1]) : member(-1));
    if (call.calls(Pop)) read(item, Reading::Handed, call[0].at);
    if (holds_mutable(call.type)) now_.share(*(result = temporary()), item, {}, true);
    now_.clear(item);
  }
  // What is removed or replaced is taken to be the very item that was named.
  if ((call.calls(Remove) || call.calls(Replace)) && call[1].is(Expr::Kind::Name) && holds_mutable(call[1].type)) {
    const Path named{holder_of(call[1])};
    now_.erase_if([&](const Fact& fact) {
      return fact.is(Fact::Kind::Same) && fact.path == named && now_.may_overlap(fact.other, list->item());
    });
  }
  if (argument) argument = hold(argument);
  edit(call[0], *list);
  if (call.calls(Extend) && argument && is_whole(call[1]) && has_mutable_items(call[0].type))
    note_repeats(*list, *list, *argument);
  if (call.calls(Extend)) share_items(list->item(), argument, call[1].type);
  if (argument && call.calls(Append)) now_.share(list->then(member(-1)), *argument);
  if (argument && (call.calls(Insert) || call.calls(Replace))) now_.share(list->item(), *argument);
  return result;
}

}  // namespace zermelo::lang
