#include "ir/lowering/scope.hpp"
#include "language/arguments.hpp"

namespace zermelo::lower {
namespace {

using lang::Stmt;

/// Python's loop over a list sees the changes that its body makes to that list.
void live_loop(Scope& scope, const Node& sequence, const Visit& body) {
  const Expr list = place_of(scope, sequence);
  const Expr index = scope.declare(kInt);
  scope.labelled([&](int done) {
    scope.add({.kind = ir::Stmt::Kind::Loop, .body = scope.nested([&] {
                 scope.when(ir::compared(Op::GreaterEqual, index, ir::length(list)), [&] { scope.exit(done); });
                 const Expr item = scope.copy(ir::unchecked(ir::item(list, index)));
                 scope.assign(index, ir::safe_arithmetic(Op::Add, index, ir::number(1)));
                 body(item);
               })});
  });
}

void for_loop(Scope& scope, const Stmt& stmt, const std::function<void()>& body) {
  const Node& sequence = stmt.exprs[1];
  const auto visit = [&](const Expr& item) {
    bind(scope, stmt.exprs[0], item, true);
    body();
  };
  if (lang::iterates_live(stmt)) return live_loop(scope, sequence, visit);
  for_each(scope, sequence, {lang::writes_within(stmt)}, visit);
}

void loop(Scope& scope, const Stmt& stmt) {
  scope.labelled([&](int done) {
    const auto body = [&] {
      scope.labelled([&](int next) {
        scope.loops.push_back({next, done});
        block(scope, stmt.body);
        scope.loops.pop_back();
      });
    };
    if (stmt.is(Stmt::Kind::For)) {
      for_loop(scope, stmt, body);
    } else {
      scope.labelled([&](int ended) {
        scope.add({.kind = ir::Stmt::Kind::Loop, .body = scope.nested([&] {
                     scope.when(ir::negation(condition(scope, stmt.exprs[0])), [&] { scope.exit(ended); });
                     body();
                   })});
      });
    }
    block(scope, stmt.otherwise);
  });
}

void assignment(Scope& scope, const Stmt& stmt) {
  const Node& source = stmt.exprs.back();
  const Node& target = stmt.exprs[0];
  const bool is_single = stmt.exprs.size() == 2;
  if (is_single && target.is(Node::Kind::Name)) return bind(scope, target, value(scope, source), false);
  if (is_single && target.is(Node::Kind::Tuple) && !lang::has_star(target) && source.is(Node::Kind::Tuple) &&
      !source.type.is_never()) {
    std::vector<Expr> members;
    for (const Node& member : source.operands) members.push_back(ir::taken(scope.copy(value(scope, member))));
    for (std::size_t i = 0; i < members.size(); ++i) bind(scope, target[i], members[i], false);
    return;
  }
  const Expr whole = scope.copy(value(scope, source));
  for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i)
    bind(scope, stmt.exprs[i], is_single ? ir::taken(whole) : whole, false);
}

void update(Scope& scope, const Stmt& stmt) {
  const Node& target = stmt.exprs[0];
  const Node& source = stmt.exprs[1];
  if (target.type.is_never() || source.type.is_never()) {
    scope.evaluate(value(scope, target));
    return scope.evaluate(value(scope, source));
  }
  if (target.is(Node::Kind::Index) && target[0].type.is(Type::Flavour::Counter)) {  // the key is added last
    const Expr counter = place_of(scope, target[0]);
    const Expr key = scope.copy(value(scope, target[1]));
    Expr old = scope.copy(looked_up(target, counter, key));
    return put(scope, counter, key, binary(scope, stmt.op, std::move(old), value(scope, source), target.type, stmt.at));
  }
  const Expr place = place_of(scope, target);
  if (stmt.op == lang::Op::Add && target.type.is_sequence())
    return extend(scope, place, value(scope, source), target, source);
  Expr operand;
  ir::Block before = scope.nested([&] { operand = value(scope, source); });
  Expr old = before.empty() ? place : scope.copy(place);
  scope.add(std::move(before));
  scope.assign(place, binary(scope, stmt.op, std::move(old), std::move(operand), target.type, stmt.at));
}

void assertion(Scope& scope, const Stmt& stmt) {
  scope.when(ir::negation(condition(scope, stmt.exprs[0])), [&] {
    Expr message = stmt.exprs.size() > 1 ? printed(scope, value(scope, stmt.exprs[1]), stmt.exprs[1].type, stmt.at)
                                         : ir::constant(Datum::of(""), kText);
    scope.add({.kind = ir::Stmt::Kind::Refuse, .exprs = {std::move(message)}, .at = stmt.at});
  });
}

void library_check(Scope& scope, const Stmt& stmt) {
  Expr holds = condition(scope, stmt.exprs[0]);
  if (holds.is_number(1)) return;
  scope.add({.kind = ir::Stmt::Kind::Check,
             .exprs = {std::move(holds)},
             .at = stmt.at,
             .fault = zr::Fault::Described,
             .name = stmt.exprs[1].text});
}

/// `writes` is what happens while the names are in use.
void let(Scope& scope, const Stmt& stmt, const lang::Writes& writes) {
  const Node& target = stmt.exprs[0];
  Expr given = value(scope, stmt.exprs[1]);
  if (target.binding.is(lang::Binding::Kind::Local) && !is_alias(scope.source.local(target))) {
    scope.locals[static_cast<std::size_t>(target.binding.index)] =
        scope.declare(scope.source.local(target).type, std::move(given));
    return;
  }
  bind(scope, target, is_disturbed(scope, stmt.exprs[1], writes) ? scope.copy(std::move(given)) : std::move(given),
       true);
}

void declare_local(Scope& scope, std::size_t index) {
  const lang::Local& local = scope.source.locals[index];
  Expr& variable = scope.locals[index];
  if (local.is_kept) {
    variable = scope.function().add_variable(local.type, "cache");
    scope.function().variables.back().is_kept = true;
    return;
  }
  if (is_alias(local)) return;
  // Each try of a move gets its own copy of a header's variable that the body changes.
  variable = variable.type.is_never() || local.is_in_block ? scope.declare(local.type, local.name)
                                                           : scope.declare(local.type, variable, local.name);
  if (local.may_be_unset) scope.is_set[static_cast<int>(index)] = scope.declare(kBool);
}

void statement(Scope& scope, const Stmt& stmt) {
  scope.at = stmt.at;
  switch (stmt.kind) {
    case Stmt::Kind::Assign: return assignment(scope, stmt);
    case Stmt::Kind::Update: return update(scope, stmt);
    case Stmt::Kind::Evaluate: return scope.evaluate(value(scope, stmt.exprs[0]));
    case Stmt::Kind::If:
      return scope.when(
          condition(scope, stmt.exprs[0]), [&] { block(scope, stmt.body); }, [&] { block(scope, stmt.otherwise); });
    case Stmt::Kind::While:
    case Stmt::Kind::For: return loop(scope, stmt);
    case Stmt::Kind::Break: return scope.exit(scope.loops.back().done);
    case Stmt::Kind::Continue: return scope.exit(scope.loops.back().next);
    case Stmt::Kind::Let:  // see `enter`
    case Stmt::Kind::Def:
    case Stmt::Kind::Nonlocal:
    case Stmt::Kind::Invalid: return;
    case Stmt::Kind::Pass:
      if (!stmt.exprs.empty() && stmt.exprs[0].is(Node::Kind::Number))
        scope.evaluate(ir::make(Op::Yield, kBool, {ir::number(stmt.exprs[0].number)}));
      return;
    case Stmt::Kind::Check: return library_check(scope, stmt);
    case Stmt::Kind::Return: return returned(scope, stmt);
    case Stmt::Kind::Assert: return assertion(scope, stmt);
    case Stmt::Kind::Require:
      return scope.when(ir::negation(condition(scope, stmt.exprs[0])), [&] { scope.exit(scope.attempt); });
    case Stmt::Kind::Score:
      return scope.assign(scope.points, ir::arithmetic(Op::Add, scope.points, value(scope, stmt.exprs[0]), stmt.at));
    case Stmt::Kind::Again: return scope.assign(scope.again, ir::truth(true));
    case Stmt::Kind::Prefer:
      if (scope.preference) scope.assign(*scope.preference, ir::converted(value(scope, stmt.exprs[0]), kInt));
      return;
    case Stmt::Kind::Split: return split(scope, stmt);
  }
}

}  // namespace

void declare_locals(Scope& scope) {
  for (auto i = static_cast<std::size_t>(scope.source.arity); i < scope.locals.size(); ++i) {
    if (!scope.source.locals[i].is_in_block) declare_local(scope, i);
  }
}

void enter(Scope& scope, const Node& node, const lang::Writes& later) {
  const lang::Location outer = scope.at;
  lang::Writes writes = lang::writes_of(node);
  writes.add(later);
  for (const int local : node.locals) declare_local(scope, static_cast<std::size_t>(local));
  for (const Stmt& stmt : node.body) stmt.is(Stmt::Kind::Let) ? let(scope, stmt, writes) : statement(scope, stmt);
  scope.at = outer;
}

bool is_disturbed(const Scope& scope, const Node& node, const lang::Writes& writes) {
  if (writes.disturbs(node)) return true;
  bool changes_params = false;  // and so may change any const
  for (int i = 0; i < std::ssize(scope.context.source.params); ++i)
    changes_params |= writes.touches({lang::Binding::Kind::Param, i});
  return changes_params && lang::any_within(node, [&](const Node& inner) {
           const lang::Binding& name = inner.binding;
           return name.is(lang::Binding::Kind::Const) || name.is(lang::Binding::Kind::Helper) ||
                  (name.is(lang::Binding::Kind::Param) && scope.context.known.followers.contains(name.index));
         });
}

void block(Scope& scope, const std::vector<Stmt>& body) {
  for (const Stmt& stmt : body) statement(scope, stmt);
}

void returned(Scope& scope, const Stmt& stmt) {
  const Type& result = scope.source.result;
  if (scope.attempt != 0) {
    emit(scope, stmt.at);
    scope.exit(scope.attempt);
  } else if (!stmt.exprs.empty()) {
    return_value(scope, value(scope, stmt.exprs[0]));
  } else if (result == lang::kNone) {
    return_value(scope, ir::constant(0, result));
  } else {
    scope.check(ir::truth(false), zr::Fault::NoReturn, stmt.at);
  }
}

}  // namespace zermelo::lower
