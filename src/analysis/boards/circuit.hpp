#pragma once

#include <map>
#include <unordered_map>

#include "analysis/boards/bdd.hpp"
#include "analysis/symbolic/domain.hpp"

namespace zermelo::symbolic {

/// Terms are numbers in two's complement, whose bits are gates of an and-inverter graph. A gate becomes a BDD only when
/// something is asked of it, since a whole ending's may be too large where each of its alternatives is small.
class Circuit : public Domain {
 public:
  /// Twice a gate's index, plus 1 for its negation.
  using Wire = std::uint32_t;

  /// It throws Unsupported after `most_work` operations on numbers, or as many on BDDs.
  explicit Circuit(Budget& budget, std::uint64_t most_work = Bdds::kMostChoices)
      : bdds(budget, most_work), operations_left_(most_work) {}

  /// A condition that is the BDDs' next variable.
  Number add_variable();
  /// Whether a number is not 0.
  Wire wire_of(Number number);
  Bdds::Id function_of(Wire wire);
  Bdds::Id function_of(Number number) { return function_of(wire_of(number)); }
  /// The lowest bit first, and last the sign.
  std::vector<Bdds::Id> functions_of_bits(Number number);
  /// The two wires of which this one is the disjunction, if it is one.
  std::optional<std::pair<Wire, Wire>> alternatives(Wire wire) const;

  Number apply(ir::Op op, Number a, Number b) override;
  Number select(Number condition, Number a, Number b) override;
  std::pair<std::int64_t, std::int64_t> range(Number term) override;
  bool is_possible(std::span<const Number> conditions) override;
  void explore(const std::function<void()>& run) override { run(); }

  Bdds bdds;

 private:
  /// The lowest bit first. The last is the sign, and repeats for ever.
  using Wires = std::vector<Wire>;
  static constexpr Wire kOff = 0;
  static constexpr Wire kOn = 1;

  struct Gate {
    Wire a;  // kOff for a variable
    Wire b;
    std::optional<Bdds::Id> function;
  };

  Wire both(Wire a, Wire b);
  Wire either(Wire a, Wire b) { return both(a ^ 1, b ^ 1) ^ 1; }
  Wire choose(Wire condition, Wire a, Wire b);
  Wire differ(Wire a, Wire b) { return choose(a, b ^ 1, b); }
  Wires sum(const Wires& a, const Wires& b, bool subtracts);
  Wires product(const Wires& a, const Wires& b);
  Wires by_constant(ir::Op op, Wires a, Number b);
  Wires wires_of(Number number) const;
  Number number_of(Wires wires);

  std::vector<Gate> gates_{{kOff, kOff, Bdds::kFalse}};
  std::unordered_map<std::uint64_t, Wire> gate_index_;
  std::vector<Wires> terms_;
  std::map<Wires, std::int64_t> term_index_;
  std::uint32_t variables_ = 0;
  std::uint64_t operations_left_;
};

}  // namespace zermelo::symbolic
