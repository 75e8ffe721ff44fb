#pragma once

#include "laws/synthesis/term_bank.hpp"

namespace zermelo::laws {

/// Comparisons of the bank's terms in order of cost. No two split the sample in the same way.
class Conditions {
 public:
  Conditions(const TermBank& bank, const Sample& sample, std::size_t most, Budget& budget);

  std::size_t size() const { return holds_.size(); }
  /// How many cost less than `cost`.
  std::size_t cheaper_than(int cost) const;
  const Subset& holds(std::size_t condition) const { return holds_[condition]; }
  int cost(std::size_t condition) const { return recipes_[condition].cost; }
  Subset undefined(std::size_t condition) const { return undefined(recipes_[condition]); }
  bool is_defined_on(std::size_t condition, const Subset& points) const {
    return (undefined(condition) & points).empty();
  }
  Test test(std::size_t condition) const;

 private:
  static constexpr std::uint32_t kNoTerm = UINT32_MAX;

  /// Compares a term with another, or else with a constant.
  struct Recipe {
    int cost = 0;
    Comparison comparison = Comparison::Equal;
    std::uint32_t left = 0;
    std::uint32_t right = kNoTerm;
    Small constant = 0;
  };

  void propose_constants();
  void propose_pairs(std::size_t most);
  void propose_coincidences(const std::vector<std::size_t>& points);
  Subset undefined(const Recipe& recipe) const;
  Subset evaluate(const Recipe& recipe) const;

  const TermBank& bank_;
  const Sample& sample_;
  Buffer<Recipe> recipes_;
  Buffer<Subset> holds_;
};

}  // namespace zermelo::laws
