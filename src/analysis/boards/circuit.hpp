#pragma once

#include <map>

#include "analysis/circuits/gates.hpp"
#include "analysis/symbolic/domain.hpp"

namespace zermelo::symbolic {

/// Terms are numbers in two's complement, whose bits are gates.
class Circuit : public Domain, public Gates {
 public:
  /// It throws Unsupported after `most_work` operations on numbers, or as many on BDDs.
  explicit Circuit(Budget& budget, std::uint64_t most_work = Bdds::kMostChoices)
      : Gates(budget, most_work), operations_left_(most_work) {}

  /// A condition that is the BDDs' next variable.
  Number add_variable() { return number_of({add_input(), kOff}); }
  /// Whether a number is not 0.
  Wire wire_of(Number number);
  using Gates::function_of;
  Bdds::Id function_of(Number number) { return function_of(wire_of(number)); }
  /// The lowest bit first, and last the sign.
  std::vector<Bdds::Id> functions_of_bits(Number number);

  Number apply(ir::Op op, Number a, Number b) override;
  Number select(Number condition, Number a, Number b) override;
  std::pair<std::int64_t, std::int64_t> range(Number term) override;
  bool is_possible(std::span<const Number> conditions) override;
  void explore(const std::function<void()>& run) override { run(); }
  Number any_condition() override { return add_variable(); }

 private:
  /// The lowest bit first. The last is the sign, and repeats for ever.
  using Wires = std::vector<Wire>;

  Wires sum(const Wires& a, const Wires& b, bool subtracts);
  Wires product(const Wires& a, const Wires& b);
  Wires by_constant(ir::Op op, Wires a, Number b);
  Wires by_table(ir::Op op, Number a, std::int64_t b);
  Wires wires_of(Number number) const;
  Number number_of(Wires wires);

  std::vector<Wires> terms_;
  std::map<Wires, std::int64_t> term_index_;
  std::uint64_t operations_left_;
};

}  // namespace zermelo::symbolic
