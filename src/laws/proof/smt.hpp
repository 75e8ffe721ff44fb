#pragma once

#include "base/budget.hpp"
#include "base/platform/file.hpp"
#include "laws/proof/terms.hpp"

namespace zermelo::proof {

bool has_smt_solver();

/// Z3 could not start, crashed or ran out of memory. That says nothing about the formula.
struct SolverFailure {
  Error error;
};

/// Asks Z3, as a program, whether formulas can hold. None has a quantifier.
class SmtSolver {
 public:
  enum class Verdict : std::uint8_t { Never, Sometimes, Unknown };
  struct Answer {
    Verdict verdict = Verdict::Unknown;
    Assignment example = {};  // it has been checked
    std::string script = {};  // in SMT-LIB
  };

  /// `effort` is Z3's own count of work for each question, which is the same on every machine.
  SmtSolver(const Terms& terms, std::uint64_t effort, const Budget& budget)
      : terms_(terms), effort_(effort), budget_(budget) {}

  /// With bit operators, it considers only variables that keep to their `bits`. Throws SolverFailure.
  Answer check(Term formula);
  /// Whether some question was given up by the clock, so that another run might answer it.
  bool has_timed_out() const { return has_timed_out_; }

 private:
  Answer run(Term formula, bool multiplies_quotients);
  /// What Z3 prints for a script; nothing if the clock stopped it.
  std::vector<std::string> lines_for(const std::string& script);

  const Terms& terms_;
  std::uint64_t effort_;
  const Budget& budget_;
  TemporaryFolder folder_;
  bool has_timed_out_ = false;
};

}  // namespace zermelo::proof
