#pragma once

#include <map>

#include "analysis/circuits/gates.hpp"
#include "analysis/symbolic/domain.hpp"

namespace zermelo::symbolic {

/// A term is its possible values, each with the wire on which it has that value. So any operation can be followed,
/// by doing it to each. A sum also keeps its summands, and a comparison of a long one becomes an input of its own: a
/// count of a board's cells is one instruction, and would be thousands of gates.
class CaseNumbers : public Domain, public Gates {
 public:
  /// Ascending. Exactly one wire is on.
  using Cases = std::vector<std::pair<std::int64_t, Wire>>;

  struct Sum {
    std::int64_t constant = 0;
    std::map<Wire, std::int64_t> weights = {};  // that each adds when it is on
  };

  struct Comparison {
    Sum sum;
    bool is_for_zero = false;  // or else for being negative
  };

  CaseNumbers(Budget& budget, std::uint64_t most_work) : Gates(budget, most_work), operations_left_(most_work) {}

  Number number_of(Cases cases);
  Cases cases_of(Number number);
  Sum sum_of(Number number);
  /// Whether a number is not 0.
  Wire wire_of(Number number);
  /// Null unless this input stands for one.
  const Comparison* comparison_at(std::uint32_t input) const;

  Number apply(ir::Op op, Number a, Number b) override;
  Number select(Number condition, Number a, Number b) override;
  std::pair<std::int64_t, std::int64_t> range(Number term) override;
  bool is_possible(std::span<const Number> conditions) override;
  void explore(const std::function<void()>& run) override { run(); }
  std::vector<std::int64_t> values_of(Number term) override;
  Number precondition(ir::Op op, Number a, Number b) override;

 private:
  /// The cases of a sum are worked out only if they are needed, from how it was made.
  struct Term {
    std::optional<Cases> cases;
    std::optional<Sum> sum = {};
    ir::Op op = ir::Op::Add;  // or Select
    Number a = {};
    Number b = {};
    Wire condition = kOff;
  };

  const Sum* known_sum(Number number) const;
  Number truth(Wire wire);
  Number add_term(Term term);
  Cases combined(ir::Op op, Number a, Number b);
  Cases chosen(Wire condition, Number a, Number b);
  Number compared(Sum difference, bool is_for_zero);

  std::vector<Term> terms_;
  std::map<Cases, std::int64_t> by_cases_;
  std::unordered_map<Wire, Number> truths_;
  std::map<std::vector<std::int64_t>, Wire> comparison_index_;
  std::map<std::uint32_t, Comparison> comparisons_;
  std::unordered_map<Wire, bool> is_too_large_;
  std::uint64_t operations_left_;
};

}  // namespace zermelo::symbolic
