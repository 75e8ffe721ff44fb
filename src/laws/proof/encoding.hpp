#pragma once

#include "engines/game/game.hpp"
#include "language/value_kind.hpp"
#include "laws/proof/formulas.hpp"

namespace zermelo::proof {

/// Each param, each field, and the turn. A param that is not a run-time number is 0.
using Numbers = std::vector<std::int64_t>;

/// A game, a claim and its domain, as formulas of one State. Throws symbolic::Unsupported if they cannot be.
class Encoding {
 public:
  /// The program's claims are the claim, the conditions of the domain, and last, that many top-level `assert`s.
  Encoding(Terms& terms, const ir::Program& program, const Traits& traits, std::size_t assertions);

  /// The same formula of another state.
  Term at(Term term, const State& other) const;
  /// Whether some move is legal, and leaves a part that passes `test`.
  Term some_part(const std::function<Term(const State&)>& test) const;
  /// The claim itself, if this is the position's value.
  Term holds_for(Term value) const { return terms_.substituted(claim_, {{asked_, value}}); }
  Term is_within(Wide magnitude) const;
  Term is_at(const Numbers& numbers) const;
  /// Nothing if one passes 64 bits.
  std::optional<Numbers> numbers_of(const State& other, const Assignment& point) const;

  std::vector<Term> bounds_of_64_bits() const;
  /// Conditions that may hold all over the domain, and after every move.
  std::vector<Term> candidate_invariants() const;
  /// Numbers that moves may lower.
  std::vector<Term> candidate_measures() const;

  State state;
  std::vector<Term> variables;  // those members of `state` that are not constants
  /// It holds at every valid point of the domain; and unless `is_invalid` can hold, at no other point.
  Term domain = 0;
  /// A point of the domain is outside the fields' types or fails an `assert`, or a condition faults there.
  Term is_invalid = 0;
  Term is_over = 0;  // by an ending
  Term result = 0;   // the value then
  std::vector<SymbolicMove> moves;
  Term rule_faults = 0;
  Query query = Query::Outcome;
  Term claimed = 0;          // a value that makes the claim true
  bool is_equation = false;  // no other does
  Term claim_faults = 0;
  bool has_bit_operators = false;

 private:
  void add_variables();
  void add_domain(Formulas& run, std::size_t assertions);
  void add_claim(Formulas& run, const Traits& traits);

  Terms& terms_;
  const ir::Program& program_;
  Term asked_;
  Term claim_ = 0;
};

}  // namespace zermelo::proof
