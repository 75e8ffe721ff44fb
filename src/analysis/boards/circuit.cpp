#include "analysis/boards/circuit.hpp"

#include <bit>

namespace zermelo::symbolic {
namespace {

constexpr std::size_t kWidest = 64;

Circuit::Wire bit_of(const std::vector<Circuit::Wire>& wires, std::size_t index) {
  return wires[std::min(index, wires.size() - 1)];
}

}  // namespace

using ir::Op;

Circuit::Wires Circuit::wires_of(Number number) const {
  if (number.is_term) return terms_[static_cast<std::size_t>(number.value)];
  Wires wires;
  for (std::int64_t rest = number.value;; rest >>= 1) {
    wires.push_back(static_cast<Wire>(rest & 1));
    if (rest == 0 || rest == -1) return wires;
  }
}

Number Circuit::number_of(Wires wires) {
  if (operations_left_ == 0) throw Unsupported{};
  --operations_left_;
  while (wires.size() > 1 && wires.back() == wires[wires.size() - 2]) wires.pop_back();
  if (wires.size() > kWidest) throw Unsupported{};  // it may overflow
  if (std::ranges::max(wires) <= kOn) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < kWidest; ++i) bits |= std::uint64_t{bit_of(wires, i)} << i;
    return {static_cast<std::int64_t>(bits)};
  }
  const auto [entry, is_new] = term_index_.emplace(wires, terms_.size());
  if (is_new) terms_.push_back(std::move(wires));
  return terms_.size() < kMostGates ? Number{entry->second, true} : throw Unsupported{};
}

Circuit::Wire Circuit::wire_of(Number number) {
  Wire any = kOff;
  for (const Wire wire : wires_of(number)) any = either(any, wire);
  return any;
}

std::vector<Bdds::Id> Circuit::functions_of_bits(Number number) {
  std::vector<Bdds::Id> functions;
  for (const Wire wire : wires_of(number)) functions.push_back(function_of(wire));
  return functions;
}

Circuit::Wires Circuit::sum(const Wires& a, const Wires& b, bool subtracts) {
  Wires wires(std::max(a.size(), b.size()) + 1);
  Wire carry = subtracts ? kOn : kOff;
  for (std::size_t i = 0; i < wires.size(); ++i) {
    const Wire half = differ(bit_of(a, i), bit_of(b, i) ^ (subtracts ? 1 : 0));
    wires[i] = differ(half, carry);
    carry = choose(half, carry, bit_of(a, i));
  }
  return wires;
}

Circuit::Wires Circuit::product(const Wires& a, const Wires& b) {
  Wires total{kOff};
  for (std::size_t i = 0; i < b.size(); ++i) {
    Wires shifted(i, kOff);
    for (const Wire wire : a) shifted.push_back(both(wire, b[i]));
    total = sum(total, shifted, i + 1 == b.size());
  }
  return total;
}

/// Shifts, and division by a power of two.
Circuit::Wires Circuit::by_constant(Op op, Wires a, Number b) {
  const bool divides = op == Op::Divide || op == Op::Modulo;
  const auto operand = static_cast<std::uint64_t>(b.value);
  if (b.is_term || b.value < 0 || (divides ? !std::has_single_bit(operand) : operand > kWidest)) throw Unsupported{};
  const std::size_t count = divides ? static_cast<std::size_t>(std::countr_zero(operand)) : operand;
  if (op == Op::ShiftLeft) {
    a.insert(a.begin(), count, kOff);
  } else if (op == Op::Modulo) {
    a.resize(count, Wire{a.back()});
    a.push_back(kOff);
  } else {
    a.erase(a.begin(), a.begin() + static_cast<std::ptrdiff_t>(std::min(count, a.size() - 1)));
  }
  return a;
}

/// Any operation on a narrow term and a constant, by its result for each value.
Circuit::Wires Circuit::by_table(Op op, Number a, std::int64_t b) {
  constexpr std::size_t kWidestTabulated = 10;
  if (wires_of(a).size() > kWidestTabulated) throw Unsupported{};
  Number result;
  for (auto [value, most] = range(a); value <= most; ++value) {
    const auto there = static_cast<std::int64_t>(ir::computed_wide(op, value, b).value());
    result = select(apply(Op::Equal, a, {value}), {there}, result);
  }
  return wires_of(result);
}

Number Circuit::apply(Op op, Number a, Number b) {
  const Wires left = wires_of(a);
  const Wires right = wires_of(b);
  Wires wires(std::max(left.size(), right.size()));
  switch (op) {
    case Op::Add:
    case Op::Subtract: return number_of(sum(left, right, op == Op::Subtract));
    case Op::Multiply: return number_of(product(left, right));
    case Op::Less: return number_of({sum(left, right, true).back(), kOff});
    case Op::Divide:
    case Op::Modulo:
      if (!b.is_term && b.value > 0 && !std::has_single_bit(static_cast<std::uint64_t>(b.value)))
        return number_of(by_table(op, a, b.value));
      [[fallthrough]];
    case Op::ShiftLeft:
    case Op::ShiftRight: return number_of(by_constant(op, left, b));
    case Op::Equal: return number_of({wire_of(apply(Op::BitXor, a, b)) ^ 1, kOff});
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor:
      for (std::size_t i = 0; i < wires.size(); ++i) {
        const Wire x = bit_of(left, i);
        const Wire y = bit_of(right, i);
        wires[i] = op == Op::BitAnd ? both(x, y) : op == Op::BitOr ? either(x, y) : differ(x, y);
      }
      return number_of(std::move(wires));
    default: throw Unsupported{};
  }
}

Number Circuit::select(Number condition, Number a, Number b) {
  const Wire chooser = wire_of(condition);
  const Wires left = wires_of(a);
  const Wires right = wires_of(b);
  Wires wires(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < wires.size(); ++i) wires[i] = choose(chooser, bit_of(left, i), bit_of(right, i));
  return number_of(std::move(wires));
}

std::pair<std::int64_t, std::int64_t> Circuit::range(Number term) {
  const Wires wires = wires_of(term);
  const auto most = static_cast<std::int64_t>((std::uint64_t{1} << (wires.size() - 1)) - 1);
  return {wires.back() == kOff ? 0 : -most - 1, most};
}

bool Circuit::is_possible(std::span<const Number> conditions) {
  Bdds::Id all = Bdds::kTrue;
  return std::ranges::all_of(conditions, [&](Number condition) {
    all = bdds.both(all, function_of(condition));
    return all != Bdds::kFalse;
  });
}

}  // namespace zermelo::symbolic
