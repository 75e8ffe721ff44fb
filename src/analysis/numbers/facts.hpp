#pragma once

#include <memory>

#include "analysis/numbers/inequalities.hpp"
#include "analysis/numbers/linear.hpp"

namespace zermelo::analysis {

/// A value is at most `numerator // divisor`.
struct Bound {
  Linear numerator;
  std::int64_t divisor = 1;

  bool operator==(const Bound& other) const = default;
};

/// Conditions that are known to hold, and what follows from them: by linear arithmetic, by cases, and by what is always
/// true of each operation (axioms.cpp). What it proves is true; what it fails to prove may be true too.
class Facts {
 public:
  /// `variable in sequence` also tells where a loop's variable comes from.
  void assume(const Expr& condition);
  bool proves(const Expr& condition) const;

  /// Bounds on a value, made of fields and state-free atoms. In every case, all the bounds of one of the lists hold.
  std::vector<std::vector<Bound>> upper_bounds(const Expr& value) const;

  /// For a number that is some item of state-free data, that data with Each in place of its indices.
  std::optional<Expr> source_of(const Expr& value) const;

 private:
  void assume_not(const Expr& condition);
  void assume_comparison(Op op, const Expr& a, const Expr& b);
  void assume_in_range(const Expr& value, const Expr& range);
  void assume_nonnegative(const Linear& value);
  void add_axioms(const Expr& z);
  void add_arithmetic_axioms(const Expr& z);
  void add_item_axioms(const Expr& atom);
  int unknown_for(const Expr& atom);
  /// Without going into cases, as axioms are added.
  bool plainly_proves(const Expr& condition);
  bool is_refuted(int cases_left) const;
  void collect_bounds(int unknown, int cases_left, std::vector<std::vector<Bound>>& cases) const;

  Inequalities inequalities_;
  std::vector<std::shared_ptr<const Expr>> atoms_;          // by the number of their unknown
  std::vector<std::shared_ptr<const Expr>> open_;           // disjunctions
  std::map<int, std::shared_ptr<const Expr>> sequence_of_;  // each loop variable's
};

}  // namespace zermelo::analysis
