// Houdini (Flanagan and Leino): guess many invariants, and drop those that a move may break until the rest all hold.
#include <algorithm>

#include "analysis/numbers/box.hpp"

namespace zermelo::analysis {
namespace {

/// A field is usually not negative, and below a number that it is reduced by. A field that no move writes would keep
/// any guess true, but the query need not meet it.
std::set<Expr> natural_guesses(const ir::Program& program) {
  std::set<Expr> guesses;
  for (const ir::Function& move : program.moves) {
    ir::walk(move.body, [&](const Stmt& stmt) {
      for (std::size_t i = 0; stmt.is(Stmt::Kind::Part) && i < program.fields.size(); ++i) {
        if (program.fields[i].bounds.empty()) guesses.insert(at_least(program.field(i), 0));
      }
      if (!stmt.is(Stmt::Kind::Assign) || !stmt.exprs[0].is(Op::Field)) return;
      const Expr& field = stmt.exprs[0];
      const Expr& value = stmt.exprs[1];
      if (program.fields[static_cast<std::size_t>(field.id)].bounds.empty()) guesses.insert(at_least(field, 0));
      if (value.is(Op::Modulo) && is_state_free(value[1])) guesses.insert(below(field, value[1]));
    });
  }
  return guesses;
}

Expr after(const Transition& transition, const Expr& condition) {
  return ir::rewritten(condition, [&](const Expr& inner) {
    return inner.is(Op::Field) ? transition.fields[static_cast<std::size_t>(inner.id)] : inner;
  });
}

bool may_break(const Transition& transition, const Facts& facts, const Expr& guess) {
  const Expr then = after(transition, guess);
  return then != guess && !facts.proves(then);
}

/// A field that stops at some number, as in `end if i == n`, stays on the side from which it comes.
std::set<Expr> stopping_points(const ir::Program& program, const std::vector<Transition>& transitions) {
  std::set<std::pair<Expr, Expr>> tests;
  for (const ir::Function* rule : ir::rules_of(program)) {
    ir::walk_expressions(rule->body, [&](const Expr& test) {
      if ((test.is(Op::Equal) || test.is(Op::NotEqual)) && test[0].is(Op::Field) && is_state_free(test[1]))
        tests.emplace(test[0], test[1]);
    });
  }
  std::set<Expr> found;
  for (const auto& [field, stop] : tests) {
    for (const bool is_above : {true, false}) {
      const auto ordered = [&](const Expr& a, const Expr& b) { return is_above ? at_most(a, b) : at_most(b, a); };
      const Expr guess = ordered(field, stop);
      bool approaches = false;
      const auto keeps = [&, &field = field](const Transition& move) {
        Facts facts = move.facts;
        facts.assume(guess);
        approaches = approaches || !facts.proves(ordered(after(move, field), field));
        return !may_break(move, facts, guess);
      };
      if (std::ranges::all_of(transitions, keeps) && approaches) found.insert(guess);
    }
  }
  return found;
}

std::optional<Invariants> under(const ir::Program& program, const std::vector<Expr>& assumed,
                                const std::set<Expr>& guesses) {
  Invariants found{assumed, {}};
  found.conditions.insert(found.conditions.end(), guesses.begin(), guesses.end());
  std::optional<std::vector<Transition>> transitions = transitions_of(program, found.conditions);
  if (!transitions) return std::nullopt;
  found.transitions = std::move(*transitions);
  for (Transition& transition : found.transitions) {
    for (const Expr& condition : assumed) transition.facts.assume(after(transition, condition));
  }
  return found;
}

}  // namespace

std::optional<Invariants> find_invariants(const ir::Program& program, const std::vector<Expr>& assumed) {
  std::set<Expr> guesses = natural_guesses(program);
  for (const Expr& condition : assumed) guesses.erase(condition);
  std::optional<Invariants> found;
  const auto is_broken = [&](const Expr& guess) {
    return std::ranges::any_of(found->transitions,
                               [&](const Transition& move) { return may_break(move, move.facts, guess); });
  };
  do {
    if (!(found = under(program, assumed, guesses))) return std::nullopt;
  } while (std::erase_if(guesses, is_broken) > 0);
  std::set<Expr> stops = stopping_points(program, found->transitions);
  for (const Expr& condition : found->conditions) stops.erase(condition);
  if (stops.empty()) return found;
  guesses.merge(stops);
  return under(program, assumed, guesses);
}

}  // namespace zermelo::analysis
