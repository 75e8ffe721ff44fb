#pragma once

#include <vector>

#include "analysis/symbolic/domain.hpp"

namespace zermelo::symbolic {

/// Terms are linear in variables that each lie in an interval. A comparison that the intervals leave open splits one.
class LinearCases : public Domain {
 public:
  Number add_variable(std::int64_t low, std::int64_t high);

  Number apply(ir::Op op, Number a, Number b) override;
  /// No condition is ever a term.
  Number select(Number /*condition*/, Number /*a*/, Number /*b*/) override { throw Unsupported{}; }
  std::pair<std::int64_t, std::int64_t> range(Number term) override;
  bool is_possible(std::span<const Number> conditions) override;
  void explore(const std::function<void()>& run) override;

 private:
  struct Term {
    std::int64_t constant = 0;
    std::vector<std::int64_t> factors = {};  // by variable; the rest are 0
  };
  using Box = std::vector<std::pair<std::int64_t, std::int64_t>>;

  /// a + factor * b
  Number combined(Number a, std::int64_t factor, Number b);
  bool is_negative(Number number);
  std::int64_t settled(Number number);

  std::vector<Term> terms_;
  Box box_;
  std::vector<Box> other_cases_;
  std::size_t cases_ = 0;
};

}  // namespace zermelo::symbolic
