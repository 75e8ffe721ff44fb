#include "language/checking/variable_use.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "language/limits.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

using Role = Function::Role;
using Settled = std::vector<bool>;  // for each local, whether it surely has a value here

void intersect(Settled& settled, const Settled& other) {
  for (std::size_t i = 0; i < settled.size(); ++i) settled[i] = settled[i] && other[i];
}

class UseChecker {
 public:
  UseChecker(Program& program, Function& function)
      : program_(program), function_(function), settled_(function.locals.size()) {}

  void run() {
    for (std::size_t i = 0; i < settled_.size(); ++i)
      settled_[i] = std::cmp_less(i, function_.arity) || function_.locals[i].is_kept;
    clauses(function_.header, 0);
    for (const Expr& clause : function_.header) {
      if (clause.is(Expr::Kind::Clause) && !writes_of(clause).rebound.empty())
        refuse(clause.at, "':=' can be in a move's 'if', but not in its sequences");
    }
    in_header_ = false;
    looping_.clear();  // a move may change its own variables
    block(function_.body);
    if (changes_state() && program_.errors.is_empty() && function_.errors.empty()) {
      for (const Local& local : function_.locals) check_unread(local);
    }
  }

 private:
  Local& local(const Expr& name) { return function_.local(name); }
  bool changes_state() const { return function_.role == Role::Move || function_.role == Role::Symmetry; }
  void refuse(const Location& at, const std::string& message, const std::string& hint = "") {
    if (function_.errors.size() <= kMostErrors) function_.errors.push_back(error_at(at, message).hint(hint));
  }

  /// A move that writes a variable and never reads it has most likely missed the state.
  void check_unread(const Local& variable) {
    if (variable.read || variable.scoped || variable.is_in_block || variable.is_loop_variable || !variable.assigned)
      return;
    for (const auto* globals : {&program_.params, &program_.consts}) {
      if (std::ranges::find(*globals, variable.name, &Global::name) == globals->end()) continue;
      return refuse(variable.at, fmt::format("'{}' is a param or a const, which rules cannot change", variable.name),
                    "declare it as state if it is part of the position");
    }
    std::vector<std::string> fields;
    for (const Global& field : program_.fields) fields.push_back(field.name);
    if (const std::string hint = suggest(variable.name, fields); !hint.empty()) {
      program_.warn(variable.at, fmt::format("'{}' is assigned but never read; {}", variable.name, hint));
    }
  }

  void block(std::vector<Stmt>& body) {
    for (Stmt& stmt : body) statement(stmt);
  }

  void statement(Stmt& stmt) {
    using Kind = Stmt::Kind;
    if (stmt.is(Kind::For) || stmt.is(Kind::While)) return loop(stmt);
    if (stmt.is(Kind::Invalid)) return;
    if (stmt.is(Kind::Let)) {
      expression(stmt.exprs[1]);
      return for_each_name(stmt.exprs[0],
                           [&](const Expr& name) { settled_[static_cast<std::size_t>(name.binding.index)] = true; });
    }
    if (stmt.is(Kind::Assign)) {
      expression(stmt.exprs.back());
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt.exprs[i], false);
      return;
    }
    for (Expr& expr : stmt.exprs) expression(expr);
    if (stmt.is(Kind::Update))
      write(*root_of(stmt.exprs[0]), !stmt.exprs[0].is(Expr::Kind::Name) || stmt.exprs[0].type.is_mutable());
    if (stmt.is(Kind::Evaluate)) check_has_effect(stmt.exprs[0]);
    if (stmt.is(Kind::If)) {
      Settled other = settled_;
      block(stmt.body);
      std::swap(other, settled_);
      block(stmt.otherwise);
      intersect(settled_, other);
    }
    if (stmt.is(Kind::Break)) intersect(breaks_.back(), settled_);
    if (stmt.is(Kind::Break) || stmt.is(Kind::Continue) || stmt.is(Kind::Return) || stmt.is(Kind::Split)) {
      settled_.assign(settled_.size(), true);  // nothing after it is reached
    }
  }

  void check_has_effect(const Expr& expr) {
    if (expr.is(Expr::Kind::Text) || expr.type.is_never() || expr.type == kNone) return;
    const bool acts = !writes_of(expr).is_empty() || any_within(expr, [](const Expr& inner) {
      return changes_receiver(inner.builtin) || is_input_output(inner.builtin) || is_query(inner.builtin) ||
             inner.binding.is(Binding::Kind::Helper);
    });
    if (!acts)
      program_.warn(expr.at, "this value is computed and thrown away; assign it, or use 'require' for a condition");
  }

  void loop(Stmt& stmt) {
    const bool is_for = stmt.is(Stmt::Kind::For);
    expression(stmt.exprs.back());
    const Settled before = settled_;
    const std::size_t outer_loops = looping_.size();
    if (is_for) assign(stmt.exprs[0], true);
    if (is_for) check_iteration(stmt);
    breaks_.emplace_back(settled_.size(), true);
    block(stmt.body);
    const Settled at_break = std::move(breaks_.back());
    breaks_.pop_back();
    looping_.resize(outer_loops);
    const bool endless = !is_for && stmt.exprs[0].is(Expr::Kind::Truth) && stmt.exprs[0].number == 1;
    settled_ = endless ? Settled(settled_.size(), true) : before;
    block(stmt.otherwise);
    intersect(settled_, at_break);
  }

  void check_iteration(const Stmt& stmt) {
    const Expr& sequence = stmt.exprs[1];
    if (!sequence.is(Expr::Kind::Name) || !sequence.type.is_mutable() || sequence.type.is_keyed()) return;
    const Writes writes = writes_of(stmt.body);
    if (!writes.changed.contains(sequence.binding) || !writes.rebound.contains(sequence.binding)) return;
    refuse(sequence.at, fmt::format("this loop both changes and replaces '{}' while it runs over it", sequence.text),
           fmt::format("run over a copy: list({})", sequence.text));
  }

  void assign(Expr& target, bool by_loop) {
    if (target.is_pattern() || target.is(Expr::Kind::Star)) {
      for (Expr& item : target.operands) assign(item, by_loop);
    } else if (!target.is(Expr::Kind::Name)) {
      expression(target);
      write(*root_of(target[0]), true);
    } else if (!target.binding.is(Binding::Kind::Local)) {
      write(target, false);
    } else {
      const bool rebinds = std::ranges::find(looping_, target.binding.index) != looping_.end();
      local(target).assigned |= !by_loop || rebinds || target.binding.index < function_.arity;
      settled_[static_cast<std::size_t>(target.binding.index)] = true;
      if (by_loop) looping_.push_back(target.binding.index);
      if (!by_loop) std::ranges::replace(looping_, target.binding.index, -1);  // now it holds a value of its own
    }
  }

  void write(const Expr& name, bool in_place) {
    const auto refuse_it = [&](const char* reason, const char* hint = "") {
      refuse(name.at, fmt::format("'{}' {}", name.text, reason), hint);
    };
    const bool is_local = name.binding.is(Binding::Kind::Local);
    if (in_header_ && !name.binding.is(Binding::Kind::Discard) && !(is_local && local(name).is_in_block))
      return refuse(name.at,
                    in_place ? "a move's header cannot change a list" : "a move's header cannot change the state");
    switch (name.binding.kind) {
      case Binding::Kind::Local:
        local(name).assigned = true;
        if (in_place && std::ranges::find(looping_, name.binding.index) != looping_.end()) {
          refuse_it("is a loop variable, which holds a copy, so its elements cannot be changed",
                    "to change the original, loop over its indices; to change a copy, take one with .copy()");
        }
        return;
      case Binding::Kind::Field:
        if (!changes_state()) refuse_it("is part of the state, which only a move or a symmetry can change");
        return;
      case Binding::Kind::Param:
        if (function_.role != Role::Main) refuse_it("is a param, which only main can change");
        return;
      case Binding::Kind::Const: return refuse_it("is a const, so it cannot be changed");
      case Binding::Kind::Turn:
        if (function_.role == Role::Symmetry) return;
        return refuse_it("cannot be assigned", "it passes after each move, unless the move says 'again'");
      default: return;
    }
  }

  void clauses(std::vector<Expr>& list, std::size_t first) {
    for (std::size_t i = first; i < list.size(); ++i) {
      expression(list[i].is(Expr::Kind::Clause) ? list[i][1] : list[i]);
      if (list[i].is(Expr::Kind::Clause)) assign(list[i][0], true);
    }
  }

  /// One that may be skipped, so that what its `:=` assigns is not sure afterwards.
  void perhaps(const Expr& expr, const std::function<void()>& check) {
    if (!any_within(expr, [](const Expr& inner) { return inner.is(Expr::Kind::Block); })) return check();
    const Settled before = settled_;
    check();
    settled_ = before;
  }

  void expression(Expr& expr) {
    using Kind = Expr::Kind;
    if (expr.is(Kind::Lambda)) return;
    if (expr.is(Kind::Comprehension)) {
      const std::size_t outer_loops = looping_.size();
      perhaps(expr, [&] {
        clauses(expr.operands, 1);
        expression(expr[0]);
      });
      return looping_.resize(outer_loops);
    }
    block(expr.body);
    const std::size_t always = expr.is(Kind::And) || expr.is(Kind::Or) || expr.is(Kind::Conditional) ? 1
                               : expr.is(Kind::Compare)                                              ? 2
                                                                                                     : SIZE_MAX;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      i < always ? expression(expr[i])
                 : perhaps(
                       expr[i], [&] { expression(expr[i]); });
      if (const Expr* root = expr[i].is_written() ? root_of(expr[i]) : nullptr) write(*root, expr[i].is_changed);
    }
    if (expr.binding.is(Binding::Kind::Local)) {
      Local& variable = local(expr);
      expr.may_be_unset = !settled_[static_cast<std::size_t>(expr.binding.index)];
      variable.may_be_unset |= expr.may_be_unset;
      variable.read = true;
      variable.read_outside_loop |= std::ranges::find(looping_, expr.binding.index) == looping_.end();
    }
  }

  Program& program_;
  Function& function_;
  Settled settled_;
  std::vector<Settled> breaks_;
  std::vector<int> looping_;  // the variables of the loops around this point
  bool in_header_ = true;
};

}  // namespace

void check_variable_use(Program& program, Function& function) { UseChecker(program, function).run(); }

}  // namespace zermelo::lang
