#include "language/writes.hpp"

#include "language/program.hpp"

namespace zermelo::lang {
namespace {

void add_target(const Expr& target, Writes& writes) {
  if (target.is(Expr::Kind::Name)) {
    writes.rebound.insert(target.binding);
  } else if (target.is_pattern() || target.is(Expr::Kind::Star)) {
    for (const Expr& item : target.operands) add_target(item, writes);
  } else if (const Expr* root = target.operands.empty() ? nullptr : root_of(target[0])) {
    writes.changed.insert(root->binding);
  }
}

int depth_of(const Expr& place) { return place.is(Expr::Kind::Index) ? 1 + depth_of(place[0]) : 0; }

/// Visits the collection that each part of a target changes, and says whether that only stores an element.
void for_each_store(const Expr& target, const std::function<void(const Expr&, bool)>& visit) {
  if (target.is(Expr::Kind::Index) || target.is(Expr::Kind::Slice))
    return visit(target[0], target.is(Expr::Kind::Index));
  for (const Expr& item : target.operands) for_each_store(item, visit);
}

}  // namespace

bool Writes::disturbs(const Expr& expr) const {
  return !is_empty() &&
         any_within(expr, [&](const Expr& inner) { return inner.is(Expr::Kind::Name) && touches(inner.binding); });
}

void Writes::add(const Writes& more) {
  rebound.insert(more.rebound.begin(), more.rebound.end());
  changed.insert(more.changed.begin(), more.changed.end());
}

Writes writes_of(const Expr& expr) {
  Writes writes = writes_of(expr.body);
  for (const Expr& operand : expr.operands) {
    const Expr* root = operand.is_written() ? root_of(operand) : nullptr;
    if (root != nullptr && operand.is_changed) writes.changed.insert(root->binding);
    if (root != nullptr && operand.is_rebound) writes.rebound.insert(root->binding);
    writes.add(writes_of(operand));
  }
  const auto forget = [&](const Binding& own) {
    writes.rebound.erase(own);
    writes.changed.erase(own);
  };
  for (const int local : expr.locals) forget({Binding::Kind::Local, local});
  for (const Stmt& stmt : expr.body) {
    if (stmt.is(Stmt::Kind::Let)) forget(stmt.exprs[0].binding);
  }
  return writes;
}

Writes writes_of(const Stmt& stmt) {
  Writes writes = writes_of(stmt.body);
  writes.add(writes_of(stmt.otherwise));
  if (stmt.is(Stmt::Kind::Assign) || stmt.is(Stmt::Kind::For)) {
    for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) add_target(stmt.exprs[i], writes);
  }
  if (const Expr* root = stmt.is(Stmt::Kind::Update) ? root_of(stmt.exprs[0]) : nullptr) {
    const bool in_place = root != stmt.exprs.data() || root->type.is_mutable();
    (in_place ? writes.changed : writes.rebound).insert(root->binding);
  }
  for (const Expr& expr : stmt.exprs) writes.add(writes_of(expr));
  return writes;
}

Writes writes_of(const std::vector<Stmt>& body) {
  Writes writes;
  for (const Stmt& stmt : body) writes.add(writes_of(stmt));
  return writes;
}

Writes writes_within(const Stmt& loop) {
  Writes writes = writes_of(loop.body);
  add_target(loop.exprs[0], writes);
  return writes;
}

Changes changes_to(const Expr& place, const std::vector<Stmt>& body) {
  const Expr* root = root_of(place);
  if (root == nullptr || !place.type.is_mutable()) return {};
  const Writes writes = writes_of(body);
  Changes found{.changes = writes.changed.contains(root->binding), .replaces = writes.rebound.contains(root->binding)};
  if (!found.changes) return found;
  const auto note = [&](const Expr& changed, bool is_store) {
    if (root_of(changed) == nullptr || root_of(changed)->binding != root->binding) return;
    found.replaces |= depth_of(changed) < depth_of(place);
    found.resizes |= depth_of(changed) == depth_of(place) && !is_store;
  };
  walk(body, [&](const Stmt& stmt) {
    for (std::size_t i = 0; stmt.has_targets() && i + 1 < stmt.exprs.size(); ++i) for_each_store(stmt.exprs[i], note);
    if (stmt.is(Stmt::Kind::Update) && stmt.exprs[0].type.is_mutable()) note(stmt.exprs[0], false);
  });
  for (const Stmt& stmt : body) {
    walk_expressions(stmt, [&](const Expr& call) {
      const bool only_adds = call.calls(Builtin::Append) || call.calls(Builtin::Extend);
      if (changes_receiver(call.builtin) && (!only_adds || depth_of(call[0]) >= depth_of(place))) note(call[0], false);
      if (!call.binding.is(Binding::Kind::Helper)) return;
      for (const Expr& argument : call.operands)
        found.resizes |= argument.is_changed && argument.binding == root->binding;
    });
  }
  return found;
}

bool iterates_live(const Stmt& loop) {
  const Expr& sequence = loop.exprs[1];
  if (sequence.type.is_keyed() || !changes_to(sequence, loop.body).is_in_place()) return false;
  return !writes_within(loop).rebound.contains(root_of(sequence)->binding);
}

bool changes_what_it_reads(const Expr& index) {
  const Expr* root = root_of(index);
  return root != nullptr && writes_of(index[1]).changed.contains(root->binding);
}

std::set<int> params_that_main_writes(const Program& program) {
  std::set<int> written;
  const Writes writes = program.main ? writes_of(program.main->body) : Writes();
  for (int i = 0; i < std::ssize(program.params); ++i) {
    if (writes.touches({Binding::Kind::Param, i})) written.insert(i);
  }
  return written;
}

}  // namespace zermelo::lang
