#pragma once

#include "analysis/symbolic/executor.hpp"
#include "laws/proof/terms.hpp"

namespace zermelo::proof {

/// A position under some params: each param, each field, and the turn.
using State = std::vector<Term>;

/// One way through a move. Unlike analysis::Transition it is exact, and keeps its conditions as a formula.
struct SymbolicMove {
  std::vector<Term> variables;  // of its header's loops
  std::vector<Term> ends;       // of their ranges
  Term is_legal;
  std::vector<State> parts;
  Term again;
};

/// Turns functions of the IR into formulas of a State whose members are all numbers. It is the executor's domain for
/// that, and throws symbolic::Unsupported for what no formula here can stand for.
class Formulas : private symbolic::Domain {
 public:
  Formulas(Terms& terms, const ir::Program& program, State state);

  Term result_of(const ir::Function& function);
  Term value_of(const ir::Expr& expr);
  void add_moves(const ir::Function& rule, std::vector<SymbolicMove>& moves);
  /// When what has been run since the last call would fault. An overflow does not count.
  Term take_faults() { return std::exchange(faults_, terms_.number(0)); }

  /// What a query about this very position gives.
  Term asked = 0;
  std::optional<int> query = {};

 private:
  using Number = symbolic::Number;

  Number apply(Op op, Number a, Number b) override;
  Number select(Number condition, Number a, Number b) override;
  std::pair<std::int64_t, std::int64_t> range(Number term) override;
  bool is_possible(std::span<const Number> /*conditions*/) override { return true; }
  void explore(const std::function<void()>& run) override;
  bool is_unbounded() const override { return true; }
  void require(Number holds, Number is_reached) override;
  Number precondition(Op op, Number a, Number b) override;
  std::optional<Number> past_64_bits(Wide constant) override { return number_of(terms_.number(constant)); }
  Number any_item(const ir::Stmt& loop, const ir::Expr& variable, std::span<const Number> sequence) override;
  Number ask(const ir::Expr& expr, std::span<const Number> state) override;

  Term term_of(Number number) { return number.is_term ? static_cast<Term>(number.value) : terms_.number(number.value); }
  Number number_of(Term term) const;
  Term applied(Op op, Term a, Term b);
  symbolic::Executor executor();
  State child(const symbolic::Executor::Move& move);

  Terms& terms_;
  const ir::Program& program_;
  const State start_;
  Term faults_;
  SymbolicMove move_ = {};  // what the loops around this point have given it
};

}  // namespace zermelo::proof
