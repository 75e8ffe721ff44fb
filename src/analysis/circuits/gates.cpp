#include "analysis/circuits/gates.hpp"

#include "analysis/symbolic/domain.hpp"
#include "base/platform/machine.hpp"

namespace zermelo::symbolic {

Gates::Wire Gates::add_input() {
  gates_.push_back({kOff, inputs_, bdds.variable(inputs_)});
  ++inputs_;
  return static_cast<Wire>(2 * (gates_.size() - 1));
}

Gates::Wire Gates::both(Wire a, Wire b) {
  if (a > b) std::swap(a, b);
  if (a == kOff || a == (b ^ 1)) return kOff;
  if (a == kOn || a == b) return b;
  const auto [entry, is_new] = gate_index_.emplace(std::uint64_t{a} << 32 | b, 2 * gates_.size());
  if (is_new) gates_.push_back({a, b, {}});
  return gates_.size() < kMostGates ? entry->second : throw Unsupported{};
}

Gates::Wire Gates::choose(Wire condition, Wire a, Wire b) {
  if (a == b) return a;
  if (a == kOn) return either(condition, b);
  if (b == kOn) return either(condition ^ 1, a);
  return either(both(condition, a), both(condition ^ 1, b));
}

Bdds::Id Gates::function_of(Wire wire) {
  Gate& gate = gates_[wire / 2];
  if (stack_is_low()) throw Unsupported{};
  if (!gate.function) {
    const Bdds::Id first = function_of(gate.a & ~1U);
    const Bdds::Id second = function_of(gate.b);
    gate.function = gate.a % 2 == 0 ? bdds.both(first, second) : bdds.choose(first, Bdds::kFalse, second);
  }
  return wire % 2 == 0 ? *gate.function : bdds.negation(*gate.function);
}

std::optional<std::pair<Gates::Wire, Gates::Wire>> Gates::alternatives(Wire wire) const {
  const Gate& gate = gates_[wire / 2];
  return wire % 2 == 1 && gate.a != kOff ? std::optional(std::pair(gate.a ^ 1, gate.b ^ 1)) : std::nullopt;
}

std::optional<std::uint32_t> Gates::input_of(Wire wire) const {
  const Gate& gate = gates_[wire / 2];
  return wire > kOn && gate.a == kOff ? std::optional(gate.b) : std::nullopt;
}

}  // namespace zermelo::symbolic
