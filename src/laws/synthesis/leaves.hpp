#pragma once

#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/joins.hpp"
#include "laws/synthesis/top_k.hpp"

namespace zermelo::laws {

/// A decision without cases, and the points of the sample at which it is right.
struct Guess {
  DecisionPtr decision;
  Subset right;
};

/// Finds single formulas for the values on a part of the sample.
class Leaves {
 public:
  Leaves(Query query, const TermBank& bank, const Conditions& conditions, const Sample& sample);

  /// The cheapest that is right on all of `points`, or null.
  DecisionPtr exact(const Subset& points, int too_costly) { return exact(sample_.values, points, too_costly); }
  /// The same as the sum of a cheap term and another formula.
  DecisionPtr exact_sum(const Subset& points, int too_costly);
  /// A few that explain much for their cost: the commonest values, and terms or conditions that often give the value.
  std::vector<Guess> promising(const Subset& points, int too_costly);

  /// In units of about a nanosecond.
  std::uint64_t work = 0;

 private:
  struct Cover {
    std::uint32_t term;
    Subset right;
  };

  DecisionPtr exact(const List& values, const Subset& points, int too_costly);
  DecisionPtr by_condition(const std::map<Int, Subset>& classes, const Subset& points, int too_costly);
  DecisionPtr by_line(const List& values, const Subset& points, int too_costly);
  DecisionPtr by_steps(const List& values, const Subset& points, int too_costly);
  DecisionPtr by_table(const List& values, const Subset& points, int too_costly);
  void add_near_conditions(const std::map<Int, Subset>& classes, const Subset& points, int too_costly,
                           std::vector<Guess>& guesses);

  Query query_;
  const TermBank& bank_;
  const Conditions& conditions_;
  const Sample& sample_;
  std::optional<ParitySums> parity_sums_;  // if there are few values
  std::vector<std::uint32_t> small_terms_;
  std::vector<Cover> covers_;
};

}  // namespace zermelo::laws
