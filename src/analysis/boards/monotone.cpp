#include "analysis/boards/monotone.hpp"

#include <random>

#include "base/platform/machine.hpp"

namespace zermelo::symbolic {
namespace {

constexpr std::size_t kMostSets = 1 << 15;

bool holds_on(const Bdds& bdds, Bdds::Id condition, const CellSet& stones) {
  while (condition > Bdds::kTrue) {
    const Bdds::Node node = bdds[condition];
    condition = node.variable % 2 == 0 && stones[node.variable / 2] ? node.high : node.low;
  }
  return condition == Bdds::kTrue;
}

class SetFinder {
 public:
  explicit SetFinder(Circuit& circuit) : circuit_(circuit), bdds_(circuit.bdds) {}

  /// False if the condition is not monotone.
  bool add(Circuit::Wire wire) {
    if (stack_is_low()) throw Unsupported{};
    if (const auto known = added_.find(wire); known != added_.end()) return known->second;
    // A monotone alternative stays even if its partner is not one: it implies the whole.
    const auto parts = circuit_.alternatives(wire);
    if (parts && add(parts->first) && add(parts->second)) return added_[wire] = true;
    const Bdds::Id function = circuit_.function_of(wire);
    if (!is_monotone(function)) return added_[wire] = false;
    std::ranges::copy(minimal(function), std::back_inserter(sets));
    if (sets.size() > 8 * kMostSets) throw Unsupported{};
    return added_[wire] = true;
  }

  std::vector<CellSet> sets;

 private:
  bool is_monotone(Bdds::Id id) {
    if (id <= Bdds::kTrue) return true;
    if (const auto known = monotone_.find(id); known != monotone_.end()) return known->second;
    const Bdds::Node node = bdds_[id];
    return monotone_[id] = node.variable % 2 == 0 && bdds_.implies(node.low, node.high) && is_monotone(node.low) &&
                           is_monotone(node.high);
  }

  const std::vector<CellSet>& minimal(Bdds::Id id) {
    if (const auto known = minimal_.find(id); known != minimal_.end()) return known->second;
    const Bdds::Node node = bdds_[id];
    std::vector<CellSet> found = minimal(node.low);
    for (CellSet set : minimal(node.high)) {
      if (!holds_on(bdds_, node.low, set)) found.push_back(set.set(node.variable / 2));
    }
    held_ += found.size();
    if (found.size() > kMostSets || held_ > 64 * kMostSets) throw Unsupported{};
    return minimal_[id] = std::move(found);
  }

  Circuit& circuit_;
  Bdds& bdds_;
  std::unordered_map<Circuit::Wire, bool> added_;
  std::unordered_map<Bdds::Id, bool> monotone_;
  std::unordered_map<Bdds::Id, std::vector<CellSet>> minimal_{{Bdds::kFalse, {}}, {Bdds::kTrue, {CellSet()}}};
  std::size_t held_ = 0;
};

Bdds::Id any_filled(Bdds& bdds, std::span<const CellSet> sets, bool by_first) {
  if (sets.empty()) return Bdds::kFalse;
  if (const std::size_t half = sets.size() / 2; half > 0)
    return bdds.either(any_filled(bdds, sets.first(half), by_first), any_filled(bdds, sets.subspan(half), by_first));
  Bdds::Id all = Bdds::kTrue;
  for (std::uint32_t cell = kMostCells; cell-- > 0;) {
    if (!sets[0][cell]) continue;
    all = by_first ? bdds.both(bdds.variable(cell), all) : bdds.choose(bdds.variable(cell), Bdds::kFalse, all);
  }
  return all;
}

}  // namespace

std::vector<std::size_t> cells_in(const CellSet& set) {
  std::vector<std::size_t> cells;
  for (std::size_t cell = 0; cell < set.size(); ++cell) {
    if (set[cell]) cells.push_back(cell);
  }
  return cells;
}

std::vector<CellSet> minimal_among(std::vector<CellSet> sets) {
  std::vector<std::pair<std::size_t, std::vector<std::size_t>>> sorted(sets.size());
  std::ranges::transform(sets, sorted.begin(),
                         [](const CellSet& set) { return std::pair(set.count(), cells_in(set)); });
  std::ranges::sort(sorted);
  sets.clear();
  for (const auto& entry : sorted) {
    CellSet set;
    for (const std::size_t cell : entry.second) set.set(cell);
    if (std::ranges::none_of(sets, [&](const CellSet& kept) { return includes(set, kept); })) sets.push_back(set);
    if (sets.size() > kMostSets) throw Unsupported{};
  }
  return sets;
}

std::vector<CellSet> sets_that_satisfy(Circuit& circuit, Number condition) {
  SetFinder finder(circuit);
  return finder.add(circuit.wire_of(condition)) ? std::move(finder.sets) : throw Unsupported{};
}

bool are_dual(const std::vector<CellSet>& first, const std::vector<CellSet>& second, Budget& budget) try {
  // Most games fail on a few samples, and their diagrams can be huge.
  constexpr int kSamples = 64;
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int sample = 0; sample < kSamples; ++sample) {
    CellSet taken;
    for (std::size_t cell = 0; cell < kMostCells; ++cell) taken[cell] = random() % 2 == 0;
    if (std::ranges::any_of(first, [&](const CellSet& set) { return includes(taken, set); }) ==
        std::ranges::any_of(second, [&](const CellSet& set) { return includes(~taken, set); }))
      return false;
  }
  Bdds bdds(budget);
  return any_filled(bdds, first, true) == bdds.negation(any_filled(bdds, second, false));
} catch (const Unsupported&) {
  return false;
}

}  // namespace zermelo::symbolic
