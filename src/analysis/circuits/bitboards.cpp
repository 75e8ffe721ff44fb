// The rules are run on a position of unknown cells, once for each player. Each candidate move comes out as the wire on
// which it is made and the cells after it. Its guard is parted into what it asks of the cells near it, and what it asks
// of the whole board; and what it does is told as the bits that it flips.
#include "analysis/circuits/bitboards.hpp"

#include <bit>
#include <set>

#include "analysis/circuits/formulas.hpp"
#include "base/runtime/integers.hpp"
#include "base/sorting.hpp"

namespace zermelo::symbolic {
namespace {

using Wire = Gates::Wire;

constexpr std::uint64_t kWorkForBitboards = 1 << 23;
constexpr std::uint64_t kStepsForBitboards = 1 << 21;
constexpr std::uint64_t kWidestCell = 64;
constexpr std::size_t kMostBitboardMoves = 3000;
constexpr std::size_t kMostWaysOfAMove = 32;
constexpr std::size_t kMostFlips = 96;

/// A move with its variables fixed, and all others that come to the same.
struct Candidate {
  Wire is_made = Gates::kOff;
  std::vector<Number> cells;
  std::array<Number, 4> notes;  // points, again, turn and preference
  lang::Location at;
};

class Deriver {
 public:
  explicit Deriver(const Rules& rules) : rules_(rules), circuit_(rules.budget, kWorkForBitboards) {
    for (std::size_t i = 0; i < rules.fields.size(); ++i) add_field(rules.fields[i], rules.program.fields[i].at);
    before_ = cells_of(position_);
    writer_ = std::make_unique<FormulaWriter>(circuit_, made_);
    made_.is_scoring = rules.program.scoring;
    made_.stuck = rules.stuck;
  }

  Derivation run() && {
    for (std::int64_t turn = 0; turn < (rules_.program.partizan ? 2 : 1); ++turn) add_turn(turn);
    Derivation found;
    for (const ir::Function& symmetry : rules_.program.symmetries) {
      const auto first = permutation_of(symmetry, 0);
      found.symmetries.push_back(!rules_.program.partizan || permutation_of(symmetry, 1) == first ? first
                                                                                                  : std::nullopt);
    }
    found.rules = std::move(made_);
    return found;
  }

 private:
  void add_field(const Field& field, const lang::Location& at) {
    const Shape* shape = &field.shape;
    for (; (shape->kind == Shape::Kind::List || shape->kind == Shape::Kind::Grid) && shape->is_sized();
         shape = &shape->element()) {
    }
    if (!shape->is_bounded() || zr::span_of(shape->low, shape->high) > kWidestCell ||
        zr::magnitude(shape->low) > INT32_MAX)
      throw Unsupported{"'" + field.name + "', which is not a fixed number of small ranges", at};
    const auto first = static_cast<std::uint32_t>(made_.cells.size());
    position_.push_back(Value::of(field.shape, [&](const Shape& cell) { return add_cell(cell, at); }));
    const auto count = static_cast<std::uint32_t>(made_.cells.size() - first);
    const bool has_rows = count > 0 && position_.back().list && position_.back().items()[0].list;
    const auto rows = static_cast<std::uint32_t>(has_rows ? field.shape.size : 1);
    made_.areas.push_back({first, rows, count / rows});
  }

  /// A code past the range is read as the highest value, so that equal functions of the cells are equal diagrams.
  Number add_cell(const Shape& shape, const lang::Location& at) {
    const std::uint64_t span = zr::span_of(shape.low, shape.high);
    const Bitboards::Cell cell{shape.low, shape.high, static_cast<std::uint32_t>(made_.bits.size()),
                               static_cast<std::uint32_t>(std::bit_width(span))};
    std::vector<Wire> inputs;
    for (std::uint32_t plane = 0; plane < cell.bits; ++plane) {
      inputs.push_back(circuit_.add_input());
      made_.bits.push_back({static_cast<std::uint32_t>(made_.cells.size()), plane});
    }
    made_.cells.push_back(cell);
    if (made_.cells.size() > Bitboards::kMostCells || made_.bits.size() > Bitboards::kMostBits)
      throw Unsupported{"so large a board", at};
    CaseNumbers::Cases cases(span + 1);
    for (std::uint64_t code = 0; code < std::uint64_t{1} << cell.bits; ++code) {
      Wire is_it = Gates::kOn;
      for (std::uint32_t plane = 0; plane < cell.bits; ++plane)
        is_it = circuit_.both(is_it, inputs[plane] ^ ((code >> plane & 1) == 0 ? 1U : 0U));
      auto& [value, wire] = cases[std::min(code, span)];
      value = shape.low + static_cast<std::int64_t>(std::min(code, span));
      wire = circuit_.either(wire, is_it);
    }
    return circuit_.number_of(std::move(cases));
  }

  /// The wire for each bit of a cell that holds `value`, and last that on which it cannot hold it.
  std::vector<Wire> bits_for(const Bitboards::Cell& cell, Number value) {
    std::vector<Wire> wires(cell.bits + 1, Gates::kOff);
    for (const auto& [each, wire] : circuit_.cases_of(value)) {
      const bool fits = each >= cell.low && each <= cell.high;
      for (std::uint32_t plane = 0; plane <= cell.bits; ++plane) {
        if (plane == cell.bits ? !fits : fits && ((each - cell.low) >> plane & 1) != 0)
          wires[plane] = circuit_.either(wires[plane], wire);
      }
    }
    return wires;
  }

  /// Gives an obstacle that has no place that of this rule.
  void run_on(std::int64_t turn, const ir::Function& rule, const std::function<void(Executor&)>& work) try {
    Executor executor(rules_, circuit_, position_, turn, kStepsForBitboards - std::min(steps_, kStepsForBitboards));
    work(executor);
    steps_ += executor.steps();
  } catch (Unsupported& obstacle) {
    if (!obstacle.at.is_known()) obstacle.at = rule.at;
    throw;
  }

  std::vector<Number> cells_after(const Executor::Move& move) const {
    const std::function<bool(const Value&, const Value&)> are_alike = [&](const Value& a, const Value& b) {
      return a.list && b.list ? std::ranges::equal(a.items(), b.items(), are_alike) : !a.list && !b.list;
    };
    if (!std::ranges::equal(move.fields, position_, are_alike))
      throw Unsupported{"a move that changes the board's size", move.at};
    return cells_of(move.fields);
  }

  std::vector<Candidate> candidates_of(const ir::Function& rule, std::int64_t turn) {
    std::vector<Candidate> all;
    std::map<std::vector<std::int64_t>, std::size_t> places;
    const auto add = [&](const Executor::Move& move) {
      Candidate candidate{
          Gates::kOff, cells_after(move), {move.points, move.again, move.turn, move.preference}, rule.at};
      std::vector<std::int64_t> key;
      for (const Number number : candidate.cells) key.insert(key.end(), {number.value, number.is_term ? 1 : 0});
      for (const Number number : candidate.notes) key.insert(key.end(), {number.value, number.is_term ? 1 : 0});
      const auto [entry, is_new] = places.emplace(std::move(key), all.size());
      if (is_new) all.push_back(std::move(candidate));
      if (all.size() > kMostBitboardMoves) throw Unsupported{"so many moves"};
      all[entry->second].is_made = circuit_.either(all[entry->second].is_made, circuit_.wire_of(move.is_made));
    };
    run_on(turn, rule, [&](Executor& executor) { executor.for_each_move(rule, add); });
    return all;
  }

  void for_each_conjunct(Wire wire, const std::function<bool(Wire)>& descends) const {
    std::set<Wire> seen;
    for (std::vector waiting{wire}; !waiting.empty();) {
      const Wire next = waiting.back();
      waiting.pop_back();
      if (!seen.insert(next).second || !descends(next)) continue;
      if (const auto sides = circuit_.alternatives(next ^ 1))
        waiting.insert(waiting.end(), {sides->first ^ 1, sides->second ^ 1});
    }
  }

  /// A guard's near part and its far part. The far one has the counts, the wide conditions that many moves share,
  /// and all the wide ones if those would take too many cubes.
  std::pair<Wire, Wire> parted(const Candidate& candidate, const std::map<Wire, std::size_t>& shares,
                               std::size_t moves) {
    constexpr std::size_t kNearCells = 8;
    if (candidate.cells == before_) return {Gates::kOn, candidate.is_made};
    const auto part_it = [&](bool keeps_wide_ones) {
      std::pair parts(Gates::kOn, Gates::kOn);
      for_each_conjunct(candidate.is_made, [&](Wire wire) {
        const FormulaWriter::Support support = writer_->support_of(wire);
        const bool is_wide = support.cells.count() > kNearCells;
        const bool is_shared = is_wide && 4 * shares.at(wire) > moves && shares.at(wire) > 1;
        if (!is_shared && circuit_.alternatives(wire ^ 1)) return true;
        Wire& part = is_shared || support.has_comparison || (is_wide && !keeps_wide_ones) ? parts.second : parts.first;
        part = circuit_.both(part, wire);
        return false;
      });
      return parts;
    };
    const std::pair parts = part_it(true);
    return writer_->cover(parts.first) ? parts : part_it(false);
  }

  /// Adds one move for each way in which its points and the next turn may come out.
  void add_ways(const Candidate& candidate, Wire near, std::size_t far, std::vector<std::int64_t> notes,
                Bitboards::Turn& turn, std::size_t& ways) {
    if (notes.size() < candidate.notes.size()) {
      notes.emplace_back();
      for (const auto& [value, wire] : circuit_.cases_of(candidate.notes[notes.size() - 1])) {
        notes.back() = value;
        const Wire narrower = circuit_.both(near, wire);
        if (writer_->cover(narrower) != Cubes()) add_ways(candidate, narrower, far, notes, turn, ways);
      }
      return;
    }
    const std::optional<Cubes> guard = writer_->cover(near);
    if (!guard || ++ways > kMostWaysOfAMove)
      throw Unsupported{"a move that depends on much of the board", candidate.at};
    Bitboards::Move move{*guard, far, {}, notes[0], notes[1], notes[2], notes[3]};
    for (std::size_t i = 0; i < before_.size(); ++i) {
      if (candidate.cells[i] != before_[i]) add_flips(candidate, i, near, move);
    }
    if (move.flips.size() > kMostFlips) throw Unsupported{"a move that changes much of the board", candidate.at};
    turn.moves.push_back(std::move(move));
  }

  void add_flips(const Candidate& candidate, std::size_t index, Wire near, Bitboards::Move& move) {
    const auto cover = [&](Wire wire, Wire care) {
      std::optional<Cubes> cubes = writer_->cover(wire, care);
      return cubes ? std::move(*cubes) : throw Unsupported{"a move that changes much of the board", candidate.at};
    };
    const Bitboards::Cell& cell = made_.cells[index];
    const std::vector<Wire> old = bits_for(cell, before_[index]);
    const std::vector<Wire> fresh = bits_for(cell, candidate.cells[index]);
    for (const Cube& cube : cover(circuit_.both(near, fresh.back()), Gates::kOn)) faults_.push_back(cube);
    const Wire care = circuit_.both(near, fresh.back() ^ 1);
    for (std::uint32_t plane = 0; plane < cell.bits; ++plane) {
      for (const Cube& cube : cover(circuit_.differ(old[plane], fresh[plane]), care))
        move.flips[cube].push_back(cell.first_bit + plane);
    }
  }

  void add_turn(std::int64_t player) {
    Bitboards::Turn turn;
    faults_.clear();
    for (const ir::Ending& ending : rules_.program.endings) {
      run_on(player, ending.condition, [&](Executor& executor) {
        executor.for_each_result(ending.condition, [&](Number holds) {
          turn.endings.emplace_back(writer_->formula_of(circuit_.wire_of(holds)), ending.result);
        });
      });
    }
    if (const std::optional<ir::Function>& rule = rules_.program.final_points) {
      run_on(player, *rule, [&](Executor& executor) {
        executor.for_each_result(
            *rule, [&](Number points) { turn.final_points = writer_->formula_of(circuit_.sum_of(points)); });
      });
    }
    for (const ir::Function& rule : rules_.program.moves) {
      const std::vector<Candidate> candidates = candidates_of(rule, player);
      std::map<Wire, std::size_t> shares;
      for (const Candidate& each : candidates)
        for_each_conjunct(each.is_made, [&](Wire wire) { return ++shares[wire] > 0; });
      for (const Candidate& each : candidates) {
        const auto [near, far] = parted(each, shares, candidates.size());
        std::size_t ways = 0;
        add_ways(each, near, writer_->formula_of(far), {}, turn, ways);
      }
    }
    turn.may_fault = writer_->add({Bitboards::Formula::Kind::Any, faults_});
    made_.turns.push_back(std::move(turn));
  }

  std::optional<std::pair<Bitboards::Permutation, bool>> permutation_of(const ir::Function& symmetry,
                                                                        std::int64_t turn) try {
    std::map<Bdds::Id, std::uint32_t> sources;
    std::vector<Candidate> images = candidates_of(symmetry, turn);
    if (images.size() != 1 || images[0].is_made != Gates::kOn || images[0].notes[2].is_term) return std::nullopt;
    for (std::size_t i = 0; i < before_.size(); ++i) {
      const std::vector<Wire> wires = bits_for(made_.cells[i], before_[i]);
      for (std::uint32_t plane = 0; plane + 1 < wires.size(); ++plane)
        sources.emplace(circuit_.function_of(wires[plane]), made_.cells[i].first_bit + plane);
    }
    Bitboards::Permutation targets(made_.bits.size());
    for (std::size_t i = 0; i < before_.size(); ++i) {
      const std::vector<Wire> wires = bits_for(made_.cells[i], images[0].cells[i]);
      if (circuit_.function_of(wires.back()) != Bdds::kFalse) return std::nullopt;
      for (std::uint32_t plane = 0; plane + 1 < wires.size(); ++plane) {
        const auto source = sources.extract(circuit_.function_of(wires[plane]));
        if (source.empty()) return std::nullopt;
        targets[source.mapped()] = made_.cells[i].first_bit + plane;
      }
    }
    return std::pair(std::move(targets), !images[0].notes[2].is(turn));
  } catch (const Unsupported&) {
    return std::nullopt;
  }

  const Rules& rules_;
  CaseNumbers circuit_;
  Bitboards made_;
  std::unique_ptr<FormulaWriter> writer_;
  std::vector<Value> position_;
  std::vector<Number> before_;
  Cubes faults_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::vector<bool> Bitboards::bits_of(const std::vector<Datum>& fields) const {
  const std::vector<Number> numbers = cells_of(Value::of(Datum::list(fields)).items());
  std::vector<bool> set;
  set.reserve(bits.size());
  for (const Bit& bit : bits) set.push_back(((numbers[bit.cell].value - cells[bit.cell].low) >> bit.plane & 1) != 0);
  return set;
}

Derivation derive_bitboards(const Rules& rules) { return Deriver(rules).run(); }

}  // namespace zermelo::symbolic
