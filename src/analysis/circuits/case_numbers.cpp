#include "analysis/circuits/case_numbers.hpp"

#include "base/platform/machine.hpp"
#include "base/runtime/integers.hpp"

namespace zermelo::symbolic {
namespace {

using ir::Op;

constexpr std::size_t kMostCasesOfATerm = 256;
constexpr std::size_t kLongestPlainSum = 9;
constexpr std::uint64_t kLargestWeight = 1 << 24;
constexpr std::uint64_t kStepsForAPossibility = 4000;

void add_multiple(CaseNumbers::Sum& total, const CaseNumbers::Sum& more, std::int64_t times) {
  const auto add = [&](std::int64_t& to, std::int64_t amount) {
    const ir::Wide sum = to + ir::Wide{times} * amount;
    if (!ir::fits_64_bits(sum) || zr::magnitude(static_cast<std::int64_t>(sum)) > kLargestWeight)
      throw Unsupported{"so large a number"};
    to = static_cast<std::int64_t>(sum);
  };
  add(total.constant, more.constant);
  for (const auto& [wire, weight] : more.weights) {
    add(total.weights[wire], weight);
    if (total.weights[wire] == 0) total.weights.erase(wire);
  }
}

std::pair<std::int64_t, std::int64_t> range_of(const CaseNumbers::Sum& sum) {
  std::pair ends(sum.constant, sum.constant);
  for (const auto& [wire, weight] : sum.weights) (weight < 0 ? ends.first : ends.second) += weight;
  return ends;
}

}  // namespace

Number CaseNumbers::add_term(Term term) {
  terms_.push_back(std::move(term));
  return {std::ssize(terms_) - 1, true};
}

Number CaseNumbers::truth(Wire wire) {
  if (wire <= kOn) return {wire};
  const auto [entry, is_new] = truths_.try_emplace(wire);
  if (is_new) entry->second = add_term({Cases{{0, wire ^ 1}, {1, wire}}});
  return entry->second;
}

Number CaseNumbers::number_of(Cases cases) {
  if (cases.size() == 1) return {cases[0].first};
  if (cases.size() == 2 && cases[0].first == 0 && cases[1].first == 1) return truth(cases[1].second);
  if (cases.empty()) return {};
  const auto [entry, is_new] = by_cases_.try_emplace(cases);
  if (is_new) entry->second = add_term({std::move(cases)}).value;
  return {entry->second, true};
}

CaseNumbers::Cases CaseNumbers::cases_of(Number number) {
  if (!number.is_term) return {{number.value, kOn}};
  const auto index = static_cast<std::size_t>(number.value);
  if (const std::optional<Cases>& known = terms_[index].cases) return *known;
  if (stack_is_low()) throw Unsupported{};
  const Term& term = terms_[index];
  Cases cases = term.op == Op::Select ? chosen(term.condition, term.a, term.b) : combined(term.op, term.a, term.b);
  return terms_[index].cases.emplace(std::move(cases));
}

const CaseNumbers::Sum* CaseNumbers::known_sum(Number number) const {
  if (!number.is_term) return nullptr;
  const std::optional<Sum>& sum = terms_[static_cast<std::size_t>(number.value)].sum;
  return sum ? &*sum : nullptr;
}

CaseNumbers::Sum CaseNumbers::sum_of(Number number) {
  if (const Sum* sum = known_sum(number)) return *sum;
  const Cases cases = cases_of(number);
  const std::int64_t base =
      std::ranges::min(cases, {}, [](const auto& each) { return zr::magnitude(each.first); }).first;
  Sum sum;
  add_multiple(sum, {base}, 1);
  for (const auto& [value, wire] : cases) {
    add_multiple(sum, {0, {{wire, value}}}, 1);
    add_multiple(sum, {0, {{wire, base}}}, -1);
  }
  return sum;
}

CaseNumbers::Wire CaseNumbers::wire_of(Number number) {
  if (const Sum* sum = known_sum(number); sum != nullptr && sum->weights.size() > kLongestPlainSum)
    return wire_of(compared(*sum, true)) ^ 1;
  const Cases cases = cases_of(number);
  if (cases.size() == 2 && cases[0].first == 0) return cases[1].second;
  const auto zero = std::ranges::find(cases, 0, &Cases::value_type::first);
  return zero == cases.end() ? kOn : cases.size() == 1 ? kOff : zero->second ^ 1;
}

const CaseNumbers::Comparison* CaseNumbers::comparison_at(std::uint32_t input) const {
  const auto found = comparisons_.find(input);
  return found == comparisons_.end() ? nullptr : &found->second;
}

/// A pair of values on which it faults gives 0: the executor has asked `precondition`.
CaseNumbers::Cases CaseNumbers::combined(Op op, Number a, Number b) {
  std::map<std::int64_t, Wire> found;
  const Cases rights = cases_of(b);
  for (const auto& [left, if_left] : cases_of(a)) {
    for (const auto& [right, if_right] : rights) {
      if (operations_left_-- == 0) throw Unsupported{"so many steps"};
      const ir::Wide value = ir::computed_wide(op, left, right).value_or(0);
      if (!ir::fits_64_bits(value)) throw Unsupported{"so large a number"};
      // Of a comparison, only the wire for truth is wanted.
      if (ir::is_comparison(op) && value == 0) {
        found.try_emplace(0, kOn);
      } else if (const Wire wire = both(if_left, if_right); wire != kOff) {
        Wire& any = found[static_cast<std::int64_t>(value)];
        any = either(any, wire);
      }
    }
  }
  if (found.size() > kMostCasesOfATerm) throw Unsupported{"a number with so many values"};
  return {found.begin(), found.end()};
}

CaseNumbers::Cases CaseNumbers::chosen(Wire condition, Number a, Number b) {
  std::map<std::int64_t, std::pair<Wire, Wire>> sides;
  for (const auto& [value, wire] : cases_of(a)) sides[value].first = wire;
  for (const auto& [value, wire] : cases_of(b)) sides[value].second = wire;
  Cases cases;
  for (const auto& [value, wires] : sides) {
    if (const Wire wire = choose(condition, wires.first, wires.second); wire != kOff) cases.emplace_back(value, wire);
  }
  if (cases.size() > kMostCasesOfATerm) throw Unsupported{"a number with so many values"};
  return cases;
}

Number CaseNumbers::compared(Sum difference, bool is_for_zero) {
  const auto [least, most] = range_of(difference);
  if (least > 0 || most < 0 || (!is_for_zero && least == 0)) return {!is_for_zero && most < 0 ? 1 : 0};
  std::vector<std::int64_t> key{is_for_zero ? 1 : 0, difference.constant};
  for (const auto& [wire, weight] : difference.weights) key.insert(key.end(), {wire, weight});
  const auto [entry, is_new] = comparison_index_.try_emplace(key);
  if (is_new) {
    entry->second = add_input();
    comparisons_[input_of(entry->second).value_or(0)] = {std::move(difference), is_for_zero};
  }
  return truth(entry->second);
}

Number CaseNumbers::apply(Op op, Number a, Number b) {
  if (operations_left_-- == 0) throw Unsupported{"so many steps"};
  const bool scales =
      op == Op::Multiply && (!a.is_term || !b.is_term) && (known_sum(a) != nullptr || known_sum(b) != nullptr);
  if (op == Op::Add || op == Op::Subtract || scales) {
    Sum sum;
    if (scales) add_multiple(sum, sum_of(a.is_term ? a : b), a.is_term ? b.value : a.value);
    if (!scales) add_multiple(sum = sum_of(a), sum_of(b), op == Op::Add ? 1 : -1);
    return sum.weights.empty() ? Number{sum.constant} : add_term({std::nullopt, std::move(sum), op, a, b});
  }
  const auto is_long = [&](Number number) {
    return known_sum(number) != nullptr && known_sum(number)->weights.size() > kLongestPlainSum;
  };
  if (ir::is_comparison(op) && (is_long(a) || is_long(b))) {
    Sum difference = sum_of(a);
    add_multiple(difference, sum_of(b), -1);
    return compared(std::move(difference), op == Op::Equal);
  }
  if (op == Op::Equal && b.is(0)) return truth(wire_of(a) ^ 1);
  return number_of(combined(op, a, b));
}

Number CaseNumbers::select(Number condition, Number a, Number b) {
  if (operations_left_-- == 0) throw Unsupported{"so many steps"};
  const Wire chooser = wire_of(condition);
  if (chooser <= kOn) return chooser == kOn ? a : b;
  // A count that is raised on a condition stays a sum.
  if (known_sum(a) != nullptr || known_sum(b) != nullptr) {
    Sum sum = sum_of(b);
    Sum rise = sum_of(a);
    add_multiple(rise, sum, -1);
    if (rise.weights.size() <= sum.weights.size()) {
      rise.weights[kOn] = rise.constant;
      for (const auto& [wire, weight] : rise.weights) {
        if (const Wire raises = both(chooser, wire); raises != kOff) add_multiple(sum, {0, {{raises, weight}}}, 1);
      }
      return sum.weights.empty() ? Number{sum.constant}
                                 : add_term({std::nullopt, std::move(sum), Op::Select, a, b, chooser});
    }
  }
  return number_of(chosen(chooser, a, b));
}

std::pair<std::int64_t, std::int64_t> CaseNumbers::range(Number term) {
  if (const Sum* sum = known_sum(term); sum != nullptr && sum->weights.size() > kLongestPlainSum) return range_of(*sum);
  const Cases cases = cases_of(term);
  return cases.empty() ? std::pair<std::int64_t, std::int64_t>() : std::pair(cases.front().first, cases.back().first);
}

bool CaseNumbers::is_possible(std::span<const Number> conditions) {
  Bdds::Id all = Bdds::kTrue;
  for (const Number condition : conditions) {
    const Wire wire = wire_of(condition);
    if (!is_too_large_[wire])
      is_too_large_[wire] = !bdds.attempt(kStepsForAPossibility, [&] { all = bdds.both(all, function_of(wire)); });
    if (all == Bdds::kFalse) return false;
  }
  return true;
}

std::vector<std::int64_t> CaseNumbers::values_of(Number term) {
  std::vector<std::int64_t> values;
  for (const auto& [value, wire] : cases_of(term)) values.push_back(value);
  return values;
}

Number CaseNumbers::precondition(Op op, Number a, Number b) {
  if (ir::is_comparison(op) || op == Op::Add || op == Op::Subtract || op == Op::Multiply || op == Op::Not ||
      op == Op::Min || op == Op::Max)
    return {1};
  Wire faults = kOff;
  const Cases rights = cases_of(b);
  for (const auto& [left, if_left] : cases_of(a)) {
    for (const auto& [right, if_right] : rights) {
      if (!ir::computed_wide(op, left, right)) faults = either(faults, both(if_left, if_right));
    }
  }
  return truth(faults ^ 1);
}

}  // namespace zermelo::symbolic
