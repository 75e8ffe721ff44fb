#pragma once

#include "laws/synthesis/conditions.hpp"

// A bank of terms reaches some cost. Two or three of them, found together at once, reach twice as far.
namespace zermelo::laws {

/// The cheapest sum of small multiples of two terms, and a constant, that gives the sample's values.
std::optional<Formula> sum_of_terms(const TermBank& bank, const Sample& sample, Budget& budget);

/// The same for the least or the greatest of two or three lines, each in one term.
std::optional<Formula> extreme_of_terms(const TermBank& bank, const Sample& sample);

/// Finds two things, each a term's parity or a condition, of which exactly one holds on a given set.
class ParitySums {
 public:
  ParitySums(const TermBank& bank, const Conditions& conditions, const Sample& sample);

  /// The cheapest test that holds on `wanted` and fails on the rest of `points`. It adds to `work`.
  std::optional<Test> test_for(const Subset& wanted, const Subset& points, int too_costly, std::uint64_t& work) const;

 private:
  struct Bit {
    Subset is_set;
    int cost = 0;
    bool is_a_term = false;
    std::size_t index = 0;
  };

  Test test_of(const Bit& bit) const;
  Test sum_of(const Bit& a, const Bit& b) const;

  const TermBank& bank_;
  const Conditions& conditions_;
  std::vector<Bit> bits_;  // by cost
};

}  // namespace zermelo::laws
