#include "analysis/circuits/formulas.hpp"

#include <set>

#include "base/platform/machine.hpp"
#include "base/sorting.hpp"

namespace zermelo::symbolic {
namespace {

using Formula = Bitboards::Formula;

constexpr std::size_t kMostCubesOfACover = 64;
constexpr std::size_t kWidestCover = 40;  // cells
constexpr std::uint64_t kStepsForACover = 60'000;
constexpr std::size_t kMostFormulas = 4000;

}  // namespace

FormulaWriter::FormulaWriter(CaseNumbers& circuit, Bitboards& rules)
    : circuit_(circuit), bdds_(circuit.bdds), rules_(rules) {
  add({});
  add({Formula::Kind::Any, {Cube()}});
  for (const Bitboards::Cell& cell : rules.cells) {
    Bdds::Id is_within = Bdds::kTrue;
    for (std::uint32_t plane = 0; plane < cell.bits; ++plane) {
      const Bdds::Id bit = bdds_.variable(cell.first_bit + plane);
      is_within = ((cell.high - cell.low) >> plane & 1) != 0 ? bdds_.choose(bit, is_within, Bdds::kTrue)
                                                             : bdds_.choose(bit, Bdds::kFalse, is_within);
    }
    is_valid_.push_back(is_within);
  }
}

const FormulaWriter::Support& FormulaWriter::support_of(Wire wire) {
  if (const auto known = supports_.find(wire | 1); known != supports_.end()) return known->second;
  if (stack_is_low()) throw Unsupported{};
  Support support;
  if (const std::optional<std::uint32_t> input = circuit_.input_of(wire)) {
    support.has_comparison = *input >= rules_.bits.size();
    if (!support.has_comparison) support.cells.set(rules_.bits[*input].cell);
  } else if (const auto sides = circuit_.alternatives(wire | 1)) {
    support = support_of(sides->first);
    const Support& second = support_of(sides->second);
    support = {support.cells | second.cells, support.has_comparison || second.has_comparison};
  }
  return supports_[wire | 1] = support;
}

/// That each cell which these read holds a value of its range. At other codes a cover may be anything.
Bdds::Id FormulaWriter::valid_codes(std::initializer_list<Bdds::Id> functions) {
  std::set<Bdds::Id> seen;
  std::set<std::uint32_t, std::greater<>> cells;
  for (std::vector<Bdds::Id> waiting(functions); !waiting.empty();) {
    const Bdds::Id id = waiting.back();
    waiting.pop_back();
    if (id <= Bdds::kTrue || !seen.insert(id).second) continue;
    cells.insert(rules_.bits[bdds_[id].variable].cell);
    waiting.insert(waiting.end(), {bdds_[id].low, bdds_[id].high});
  }
  Bdds::Id all = Bdds::kTrue;
  for (const std::uint32_t cell : cells) all = bdds_.both(is_valid_[cell], all);
  return all;
}

// Minato and Morreale's irredundant sum of products, for any function between two. Returns the one that it chose.
Bdds::Id FormulaWriter::add_cubes(Bdds::Id lower, Bdds::Id upper, Cube& above, Cubes& cubes) {
  if (lower == Bdds::kFalse) return lower;
  if (upper == Bdds::kTrue) {
    cubes.push_back(above);
    return cubes.size() > kMostCubesOfACover ? throw Unsupported{} : upper;
  }
  const std::uint32_t top = std::min(bdds_[lower].variable, bdds_[upper].variable);
  const auto halves = [&](Bdds::Id id) {
    return bdds_[id].variable == top ? std::array{bdds_[id].low, bdds_[id].high} : std::array{id, id};
  };
  const auto without = [&](Bdds::Id a, Bdds::Id b) { return bdds_.choose(b, Bdds::kFalse, a); };
  const std::array lowers = halves(lower);
  const std::array uppers = halves(upper);
  std::array<Bdds::Id, 2> own{};
  for (const std::uint32_t side : {0U, 1U}) {
    above.push_back(2 * top + 1 - side);
    own[side] = add_cubes(without(lowers[side], uppers[1 - side]), uppers[side], above, cubes);
    above.pop_back();
  }
  const Bdds::Id shared = add_cubes(bdds_.either(without(lowers[0], own[0]), without(lowers[1], own[1])),
                                    bdds_.both(uppers[0], uppers[1]), above, cubes);
  return bdds_.either(bdds_.choose(bdds_.variable(top), own[1], own[0]), shared);
}

std::optional<Cubes> FormulaWriter::cover(Wire wire, Wire care) {
  const auto [entry, is_new] = covers_.try_emplace({wire, care});
  const Support& support = support_of(wire);
  if (!is_new || support.has_comparison || support.cells.count() > kWidestCover) return entry->second;
  std::optional<Cubes>& found = entry->second;
  bdds_.attempt(kStepsForACover, [&] {
    const Bdds::Id function = circuit_.function_of(wire);
    const Bdds::Id where = circuit_.function_of(care);
    const Bdds::Id matters = bdds_.both(where, valid_codes({function, where}));
    Cube above;
    Cubes cubes;
    add_cubes(bdds_.both(function, matters), bdds_.choose(matters, function, Bdds::kTrue), above, cubes);
    std::ranges::sort(cubes);
    found = std::move(cubes);
  });
  return found;
}

std::size_t FormulaWriter::add(Formula formula) {
  sort_distinct(formula.cubes);
  std::vector<std::int64_t> key{static_cast<std::int64_t>(formula.kind), std::ssize(formula.parts)};
  for (const std::size_t part : formula.parts) key.push_back(static_cast<std::int64_t>(part));
  key.insert(key.end(), formula.weights.begin(), formula.weights.end());
  for (const Cube& cube : formula.cubes) {
    key.insert(key.end(), cube.begin(), cube.end());
    key.push_back(-1);
  }
  const auto [entry, is_new] = index_.emplace(std::move(key), rules_.formulas.size());
  if (is_new) rules_.formulas.push_back(std::move(formula));
  return rules_.formulas.size() > kMostFormulas ? throw Unsupported{"so intricate a condition"} : entry->second;
}

std::size_t FormulaWriter::formula_of(const CaseNumbers::Sum& sum) {
  std::map<std::size_t, std::int64_t> weights;
  for (const auto& [wire, weight] : sum.weights) weights[formula_of(wire)] += weight;
  Formula formula{Formula::Kind::Sum};
  for (const auto& [part, weight] : weights) {
    formula.parts.push_back(part);
    formula.weights.push_back(weight);
  }
  formula.weights.push_back(sum.constant);
  return add(std::move(formula));
}

/// One diagram for all the lines of a board would be too large, so each alternative gets its own.
std::size_t FormulaWriter::disjunction_of(Wire wire) {
  constexpr std::size_t kNarrow = 6;
  Formula any;
  std::set<Wire> seen;
  for (std::vector waiting{wire}; !waiting.empty();) {
    const Wire next = waiting.back();
    waiting.pop_back();
    if (!seen.insert(next).second) continue;
    const auto sides = circuit_.alternatives(next);
    const bool is_narrow = support_of(next).cells.count() <= kNarrow;
    if (const std::optional<Cubes> cubes = !sides || is_narrow ? cover(next) : std::nullopt) {
      any.cubes.insert(any.cubes.end(), cubes->begin(), cubes->end());
    } else if (sides) {
      waiting.insert(waiting.end(), {sides->first, sides->second});
    } else {
      any.parts.push_back(formula_of(next));
    }
  }
  sort_distinct(any.parts);
  return add(std::move(any));
}

std::size_t FormulaWriter::formula_of(Wire wire) {
  if (wire <= Gates::kOn) return wire == Gates::kOn ? Bitboards::kAlways : Bitboards::kNever;
  if (const auto known = formulas_.find(wire); known != formulas_.end()) return known->second;
  if (stack_is_low()) throw Unsupported{};
  constexpr std::size_t kWidestTriedWhole = 16;
  std::size_t found = 0;
  const std::optional<std::uint32_t> input = circuit_.input_of(wire);
  const CaseNumbers::Comparison* comparison = input ? circuit_.comparison_at(*input) : nullptr;
  if (circuit_.alternatives(wire)) {
    found = disjunction_of(wire);
  } else if (const std::optional<Cubes> cubes =
                 support_of(wire).cells.count() <= kWidestTriedWhole ? cover(wire) : std::nullopt) {
    found = add({Formula::Kind::Any, *cubes});
  } else if (comparison != nullptr && wire % 2 == 0) {
    found = add({comparison->is_for_zero ? Formula::Kind::IsZero : Formula::Kind::IsNegative,
                 {},
                 {formula_of(comparison->sum)}});
  } else {
    found = add({Formula::Kind::Not, {}, {formula_of(wire ^ 1)}});
  }
  return formulas_[wire] = found;
}

}  // namespace zermelo::symbolic
