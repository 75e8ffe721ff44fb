#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/circuits/bdd.hpp"

namespace zermelo::symbolic {

/// An and-inverter graph. A gate becomes a BDD only when something is asked of it, since a whole ending's may be too
/// large where each of its alternatives is small.
class Gates {
 public:
  /// Twice a gate's index, plus 1 for its negation.
  using Wire = std::uint32_t;
  static constexpr Wire kOff = 0;
  static constexpr Wire kOn = 1;
  static constexpr std::size_t kMostGates = 1 << 20;

  /// It throws Unsupported after `most_work` operations on BDDs.
  Gates(Budget& budget, std::uint64_t most_work) : bdds(budget, most_work) {}

  /// The BDDs' next variable.
  Wire add_input();
  Wire both(Wire a, Wire b);
  Wire either(Wire a, Wire b) { return both(a ^ 1, b ^ 1) ^ 1; }
  Wire choose(Wire condition, Wire a, Wire b);
  Wire differ(Wire a, Wire b) { return choose(a, b ^ 1, b); }

  Bdds::Id function_of(Wire wire);
  /// The two wires of which this one is the disjunction, if it is one.
  std::optional<std::pair<Wire, Wire>> alternatives(Wire wire) const;
  /// The variable, if this is an input or the negation of one.
  std::optional<std::uint32_t> input_of(Wire wire) const;

  Bdds bdds;

 private:
  struct Gate {
    Wire a;  // kOff for an input
    Wire b;
    std::optional<Bdds::Id> function;
  };

  std::vector<Gate> gates_{{kOff, kOff, Bdds::kFalse}};
  std::unordered_map<std::uint64_t, Wire> gate_index_;
  std::uint32_t inputs_ = 0;
};

}  // namespace zermelo::symbolic
