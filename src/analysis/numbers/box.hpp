#pragma once

#include "analysis/numbers/transitions.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// A sum of multiples of fields and constants, ready for arithmetic at run time. The fields are numbered first.
struct Form {
  std::vector<std::pair<std::size_t, std::int64_t>> terms;
  std::int64_t constant = 0;
  std::int64_t divisor = 1;

  bool operator==(const Form& other) const = default;
};

/// A value is at most the greatest, over the cases, of the least of that case's forms.
using Cases = std::vector<std::vector<Form>>;

/// How far a move can take each field, in a game whose fields are all numbers. With a query and the params, these give
/// a box that play cannot leave: see engines/kernels/closure.hpp.
struct Reach {
  /// At least 0 in the position that is asked about, or nothing here holds; and then at least 0 in all that follow.
  std::vector<Form> invariants;
  std::vector<Cases> highest;  // of each field after a move
  std::vector<Cases> lowest;   // of its negative
};

/// The numbers that are worked out from the params at run time.
class Constants {
 public:
  std::size_t index_of(const Expr& value);
  /// Adds a function for each to `program`, and returns their ids.
  std::vector<int> define_in(ir::Program& program) const;

 private:
  std::vector<Expr> values_;
};

/// Conditions on fields and state-free data that every move keeps true, `assumed` among them, and the rules'
/// transitions under them. Nothing if the rules have too many paths.
struct Invariants {
  std::vector<Expr> conditions;
  std::vector<Transition> transitions;
};
std::optional<Invariants> find_invariants(const ir::Program& program, const std::vector<Expr>& assumed);

/// Nothing if some field has no bound.
std::optional<Reach> find_reach(const ir::Program& program, const Invariants& invariants, Constants& constants,
                                Findings& findings);

}  // namespace zermelo::analysis
