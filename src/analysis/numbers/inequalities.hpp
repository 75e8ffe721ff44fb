#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace zermelo::analysis {

/// A system of linear inequalities over numbered integer unknowns, solved by Fourier-Motzkin elimination. When it grows
/// too large it drops inequalities, so it may miss a contradiction but never invents one.
class Inequalities {
 public:
  /// Multiples of unknowns, in ascending order of the unknown.
  using Terms = std::vector<std::pair<int, std::int64_t>>;

  /// The terms plus `constant` are at least 0.
  void add(Terms terms, std::int64_t constant);
  /// Leaves what the system implies about the other unknowns.
  void eliminate(std::vector<int> unknowns);
  bool is_contradictory() const;

  const std::map<Terms, std::int64_t>& rows() const { return rows_; }

 private:
  void eliminate_one(int unknown);

  std::map<Terms, std::int64_t> rows_;  // the tightest constant for each
  bool is_false_ = false;
};

}  // namespace zermelo::analysis
