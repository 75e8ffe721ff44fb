// The rules are written out as decision diagrams twice, the second time with their bits permuted. Equal functions are
// then equal ids, so the permutation is a symmetry if the two sets of moves are equal, and the endings too.
#include "analysis/circuits/permutations.hpp"

#include <numeric>
#include <set>

#include "analysis/circuits/automorphisms.hpp"
#include "analysis/circuits/bdd.hpp"
#include "base/sorting.hpp"

namespace zermelo::symbolic {
namespace {

using Permutation = Bitboards::Permutation;
using Numbers = std::vector<std::int64_t>;

constexpr std::uint64_t kWorkForPermutations = 1 << 23;
constexpr std::size_t kLargestBoardGroup = 64;

class Prover {
 public:
  Prover(const Bitboards& rules, Budget& budget)
      : rules_(rules), bdds_(budget, kWorkForPermutations), identity_(rules.bits.size()) {
    std::iota(identity_.begin(), identity_.end(), 0);
    // A code past its range is read as the highest, since the cubes say nothing true of it.
    for (const Bitboards::Cell& cell : rules.cells) {
      const std::int64_t span = cell.high - cell.low;
      Bdds::Id is_past = Bdds::kFalse;
      for (std::uint32_t plane = 0; plane < cell.bits; ++plane) {
        const Bdds::Id bit = bdds_.variable(cell.first_bit + plane);
        is_past = (span >> plane & 1) != 0 ? bdds_.both(bit, is_past) : bdds_.either(bit, is_past);
      }
      for (std::uint32_t plane = 0; plane < cell.bits; ++plane)
        bits_.push_back(bdds_.choose(is_past, (span >> plane & 1) != 0 ? Bdds::kTrue : Bdds::kFalse,
                                     bdds_.variable(cell.first_bit + plane)));
    }
  }

  const Permutation& identity() const { return identity_; }

  bool holds(const Permutation& targets, bool passes_the_turn) {
    if (!keeps_the_cells(targets)) return false;
    if (plain_.empty()) plain_ = written_out(identity_, false);
    return written_out(targets, passes_the_turn) == plain_;
  }

 private:
  /// Whether each cell goes to one cell, and its codes to that one's.
  bool keeps_the_cells(const Permutation& targets) const {
    return std::ranges::all_of(rules_.cells, [&](const Bitboards::Cell& cell) {
      if (cell.bits == 0) return true;
      const Bitboards::Cell& image = rules_.cells[rules_.bits[targets[cell.first_bit]].cell];
      for (std::int64_t code = 0; code <= cell.high - cell.low; ++code) {
        std::int64_t moved = 0;
        for (std::uint32_t plane = 0; plane < cell.bits; ++plane) {
          const std::uint32_t place = targets[cell.first_bit + plane] - image.first_bit;
          if (place >= image.bits) return false;
          moved |= (code >> plane & 1) << place;
        }
        if (moved > image.high - image.low) return false;
      }
      return image.high - image.low == cell.high - cell.low;
    });
  }

  Bdds::Id function_of(const Cube& cube, const Permutation& targets) {
    Bdds::Id all = Bdds::kTrue;
    for (auto literal = cube.rbegin(); literal != cube.rend(); ++literal) {
      const Bdds::Id bit = bits_[targets[*literal / 2]];
      all = *literal % 2 == 0 ? bdds_.both(bit, all) : bdds_.choose(bit, Bdds::kFalse, all);
    }
    return all;
  }

  std::int64_t name_of(Numbers description) {
    return names_.emplace(std::move(description), names_.size()).first->second;
  }

  /// One diagram for a whole formula may be too large, so formulas are compared part by part.
  Numbers names_of_formulas(const Permutation& targets) {
    Numbers names;
    for (const Bitboards::Formula& formula : rules_.formulas) {
      std::vector<std::pair<std::int64_t, std::int64_t>> parts;
      for (std::size_t i = 0; i < formula.parts.size(); ++i)
        parts.emplace_back(names[formula.parts[i]], formula.weights.empty() ? 0 : formula.weights[i]);
      for (const Cube& cube : formula.cubes) parts.emplace_back(-1, function_of(cube, targets));
      std::ranges::sort(parts);
      Numbers description{static_cast<std::int64_t>(formula.kind),
                          formula.weights.empty() ? 0 : formula.weights.back()};
      for (const auto& [name, weight] : parts) description.insert(description.end(), {name, weight});
      names.push_back(name_of(std::move(description)));
    }
    return names;
  }

  Numbers written_out(const Bitboards::Move& move, const Permutation& targets, const Numbers& formulas,
                      bool passes_the_turn) {
    Bdds::Id guard = Bdds::kFalse;
    for (const Cube& cube : move.guard) guard = bdds_.either(guard, function_of(cube, targets));
    std::map<std::uint32_t, Bdds::Id> flips;
    for (const auto& [cube, bits] : move.flips) {
      const Bdds::Id holds = bdds_.both(guard, function_of(cube, targets));
      for (const std::uint32_t bit : bits) flips[targets[bit]] = bdds_.either(flips[targets[bit]], holds);
    }
    Numbers description{guard, formulas[move.formula], move.points, move.again,
                        passes_the_turn ? 1 - move.turn : move.turn};
    for (const auto& [bit, function] : flips) description.insert(description.end(), {bit, function});
    return description;
  }

  /// By the turn: the endings, and then the moves in order.
  std::vector<std::vector<Numbers>> written_out(const Permutation& targets, bool passes_the_turn) {
    const Numbers formulas = names_of_formulas(targets);
    std::vector<std::vector<Numbers>> turns;
    for (const Bitboards::Turn& turn : rules_.turns) {
      std::vector<Numbers>& all = turns.emplace_back();
      for (const Bitboards::Move& move : turn.moves)
        all.push_back(written_out(move, targets, formulas, passes_the_turn));
      sort_distinct(all);
      Numbers& ends =
          all.emplace_back(Numbers{turn.final_points ? formulas[*turn.final_points] : -1, formulas[turn.may_fault]});
      for (const auto& [condition, result] : turn.endings) ends.push_back(formulas[condition]);
    }
    if (passes_the_turn) std::ranges::reverse(turns);
    return turns;
  }

  const Bitboards& rules_;
  Bdds bdds_;
  Permutation identity_;
  std::vector<Bdds::Id> bits_;
  std::map<Numbers, std::int64_t> names_;
  std::vector<std::vector<Numbers>> plain_;
};

/// A way to turn or reflect a grid: 1 mirrors it, 2 flips it, and 4 first transposes it. Nothing if it does not fit.
std::optional<Permutation> turned(const Bitboards& rules, std::span<const Bitboards::Area> areas, unsigned way,
                                  Permutation targets) {
  for (const auto& [first, rows, columns] : areas) {
    if ((way & 4) != 0 && rows != columns) return std::nullopt;
    for (std::uint32_t cell = 0; cell < rows * columns; ++cell) {
      std::uint32_t row = cell / columns;
      std::uint32_t column = cell % columns;
      if ((way & 4) != 0) std::swap(row, column);
      const Bitboards::Cell& from = rules.cells[first + cell];
      const Bitboards::Cell& to = rules.cells[first + ((way & 2) != 0 ? rows - 1 - row : row) * columns +
                                              ((way & 1) != 0 ? columns - 1 - column : column)];
      for (std::uint32_t plane = 0; plane < from.bits; ++plane) targets[from.first_bit + plane] = to.first_bit + plane;
    }
  }
  return targets;
}

void close_group(std::vector<Permutation>& group, const std::vector<Permutation>& generators) {
  for (std::size_t done = 0; done < group.size() && group.size() < kLargestBoardGroup; ++done) {
    for (const Permutation& generator : generators) {
      Permutation product = group[done];
      for (std::uint32_t& bit : product) bit = generator[bit];
      if (std::ranges::find(group, product) == group.end()) group.push_back(std::move(product));
    }
  }
}

}  // namespace

BoardSymmetries symmetries_of(const Derivation& derived, Budget& budget) {
  const Bitboards& rules = derived.rules;
  Prover prover(rules, budget);
  BoardSymmetries found;
  std::vector<Permutation>& generators = found.generators;
  std::vector<Permutation> group{prover.identity()};
  const auto holds = [&](const Permutation& targets, bool passes_the_turn) {
    if (!passes_the_turn && std::ranges::find(group, targets) != group.end()) return true;
    if (!prover.holds(targets, passes_the_turn)) return false;
    if (!passes_the_turn) generators.push_back(targets);
    close_group(group, generators);
    return true;
  };
  try {
    std::size_t proved = 0;
    for (const auto& declared : derived.symmetries)
      proved += declared && holds(declared->first, declared->second) ? 1U : 0U;
    found.has_all_the_declared = proved == derived.symmetries.size();
    const auto largest =
        std::ranges::max_element(rules.areas, {}, [](const Bitboards::Area& area) { return area.rows * area.columns; });
    for (const std::span<const Bitboards::Area> areas : {std::span(rules.areas), std::span(largest, largest + 1)}) {
      for (unsigned way = 1; way < 8; ++way) {
        if (const std::optional<Permutation> targets = turned(rules, areas, way, prover.identity()))
          holds(*targets, false);
      }
      if (rules.areas.size() == 1) break;
    }
    const auto take_if_the_group_stays_small = [&](const Permutation& targets) {
      std::vector<Permutation> more = generators;
      std::vector<Permutation> larger = group;
      more.push_back(targets);
      close_group(larger, more);
      return larger.size() < kLargestBoardGroup && holds(targets, false);
    };
    if (largest->rows == 1) suggest_symmetries(rules, budget, take_if_the_group_stays_small);
  } catch (const Unsupported&) {  // those that are proved so far stand
  }
  found.group.assign(group.begin() + 1, group.end());
  return found;
}

}  // namespace zermelo::symbolic
