// A map is a symmetry if, at every position, the image ends as the position does, and its moves are the images of the
// position's moves. So the rules are run on a position of unknown cells and on its image, and what comes out is written
// as decision diagrams over those cells, in which equal functions are equal ids. Each candidate move of the one must
// then be a candidate move of the other: made on the same condition, and with the same effect where it is made.
#include "analysis/boards/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "analysis/boards/any_board.hpp"
#include "base/runtime/integers.hpp"

namespace zermelo::symbolic {
namespace {

struct Limits {
  std::uint64_t work;  // on diagrams
  std::uint64_t steps;
};
constexpr Limits kLimits[] = {{1 << 19, 1 << 19}, {1 << 25, 1 << 23}};  // by effort

using Fields = std::vector<Value>;

/// A bag or a ring is put in order after a move, which the executor does not follow.
bool keeps_its_order(const Shape& shape) {
  const bool is_plain_collection = shape.kind == Shape::Kind::List || shape.kind == Shape::Kind::Grid;
  return shape.is_bounded() || (is_plain_collection && keeps_its_order(shape.element()));
}

class SymmetryProof {
 public:
  SymmetryProof(const Rules& rules, Limits limits, bool may_transpose)
      : rules_(rules), most_steps_(limits.steps), circuit_(rules.budget, limits.work), algebra_(circuit_) {
    std::vector<Shape> cells;
    for (const Field& field : rules.fields) {
      demand(keeps_its_order(field.shape));
      Value::of(field.shape, [&](const Shape& cell) { return cells.emplace_back(cell), Number(); });
    }
    const std::vector<Number> numbers = any_values_of(cells);
    auto next = numbers.begin();
    for (const Field& field : rules.fields)
      position_.push_back(Value::of(field.shape, [&](const Shape&) { return *next++; }));
    Shape other = rules.fields[0].shape;
    if (may_transpose) std::swap(other.size, other.columns);
    if (may_transpose) transposed_ = {Value::of(other, [](const Shape&) { return Number(); })};
  }

  bool holds(const ir::Function& symmetry, std::int64_t turn) {
    passes_the_turn_.reset();
    const Fields image = image_of(symmetry, position_, turn);
    const bool passes = passes_the_turn_.value_or(false);
    const std::int64_t image_turn = passes ? 1 - turn : turn;
    const auto mapped = [&](const Executor::Move& move) {
      const Fields after(move.fields.begin(), move.fields.end());
      if (!move.turn.is_term) return image_of(symmetry, after, move.turn.value);
      return algebra_
          .select(move.turn, Value::of(image_of(symmetry, after, 1)), Value::of(image_of(symmetry, after, 0)))
          .items();
    };
    const auto as_it_is = [](const Executor::Move& move) { return Fields(move.fields.begin(), move.fields.end()); };
    return candidate_moves(position_, turn, image, passes, mapped) ==
               candidate_moves(image, image_turn, image, false, as_it_is) &&
           end_alike(image, turn, image_turn);
  }

  bool is_cell_by_cell(const ir::Function& symmetry) {
    passes_the_turn_.reset();
    const std::vector<Number> image = cells_of(image_of(symmetry, position_, 0));
    if (rules_.program.partizan && cells_of(image_of(symmetry, position_, 1)) != image) return false;
    return std::ranges::all_of(image, [&](Number cell) { return cells_read_by(cell).size() <= 1; });
  }

 private:
  /// A number's bits where a move is made; none if it is 0 there.
  using Bits = std::vector<Bdds::Id>;
  /// When a move is made, what it does to the turn and the points, and which bits of each cell it changes.
  using Candidate = std::vector<Bits>;

  /// The order of the variables decides the size of a diagram. A board's cells are read a few at a time, so each keeps
  /// its bits together. Wide numbers, such as the squares of pieces, are compared with one another, so theirs
  /// alternate.
  std::vector<Number> any_values_of(const std::vector<Shape>& cells) {
    constexpr std::int64_t kWide = 16;
    std::vector<std::pair<std::int64_t, std::size_t>> bits;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      demand(zr::span_of(cells[i].low, cells[i].high) <= INT32_MAX);
      for (std::uint64_t bit = std::bit_floor(zr::span_of(cells[i].low, cells[i].high)); bit != 0; bit /= 2)
        bits.emplace_back(bit, i);
    }
    const auto span_of = [&](std::size_t cell) { return cells[cell].high - cells[cell].low; };
    std::ranges::stable_sort(bits, {}, [&](const auto& bit) { return span_of(bit.second) < kWide ? 0 : -bit.first; });
    std::vector<Number> numbers(cells.size());
    for (const auto& [bit, cell] : bits) {
      const Number weight = algebra_.select(circuit_.add_variable(), Number{bit}, Number{0});
      numbers[cell] = algebra_.compute(ir::Op::BitOr, numbers[cell], weight).value();
      cell_of_variable_.push_back(cell);
    }
    for (std::size_t i = 0; i < cells.size(); ++i)
      numbers[i] = algebra_.sum(algebra_.compute(ir::Op::Min, numbers[i], {span_of(i)}).value(), {cells[i].low});
    return numbers;
  }

  std::set<std::size_t> cells_read_by(Number number) {
    std::set<std::size_t> cells;
    std::set<Bdds::Id> seen{Bdds::kFalse, Bdds::kTrue};
    for (std::vector waiting = circuit_.functions_of_bits(number); !waiting.empty();) {
      const Bdds::Id id = waiting.back();
      waiting.pop_back();
      if (!seen.insert(id).second) continue;
      const Bdds::Node node = circuit_.bdds[id];
      demand(node.variable < cell_of_variable_.size());
      cells.insert(cell_of_variable_[node.variable]);
      waiting.insert(waiting.end(), {node.low, node.high});
    }
    return cells;
  }

  /// Calls `work` with an executor for this position. All of them share one allowance of steps.
  void run_on(const Fields& fields, std::int64_t turn, const std::function<void(Executor&)>& work) {
    Executor executor(rules_, circuit_, fields, turn, most_steps_ - std::min(steps_, most_steps_));
    work(executor);
    steps_ += executor.steps();
  }

  Fields image_of(const ir::Function& symmetry, const Fields& fields, std::int64_t turn) {
    std::vector<Fields> images;
    run_on(fields, turn, [&](Executor& executor) {
      executor.for_each_move(symmetry, [&](const Executor::Move& move) {
        const bool passes = !move.turn.is(turn);
        demand(move.is_made.is(1) && !move.turn.is_term &&
               std::exchange(passes_the_turn_, passes).value_or(passes) == passes);
        images.emplace_back(move.fields.begin(), move.fields.end());
      });
    });
    demand(images.size() == 1 && (have_one_shape(Value::of(images[0]), Value::of(position_)) ||
                                  have_one_shape(Value::of(images[0]), Value::of(transposed_))));
    return images[0];
  }

  static bool have_one_shape(const Value& a, const Value& b) {
    return a.list && b.list ? std::ranges::equal(a.items(), b.items(), have_one_shape) : !a.list && !b.list;
  }

  Bits bits_where(Bdds::Id condition, Number number) {
    Bits bits = circuit_.functions_of_bits(number);
    for (Bdds::Id& bit : bits) bit = circuit_.bdds.both(condition, bit);
    while (bits.size() > 1 && bits.back() == bits[bits.size() - 2]) bits.pop_back();  // the sign repeats
    return bits.size() == 1 && bits[0] == Bdds::kFalse ? Bits() : bits;
  }

  /// The moves from `fields`. What `result_of` makes of each is told by how it differs from `origin`, which for most
  /// cells is not at all.
  std::set<Candidate> candidate_moves(const Fields& fields, std::int64_t turn, const Fields& origin,
                                      bool passes_the_turn,
                                      const std::function<Fields(const Executor::Move&)>& result_of) {
    const std::vector<Number> before = cells_of(origin);
    std::set<Candidate> candidates;
    const auto add = [&](const Executor::Move& move) {
      const Bdds::Id is_made = circuit_.function_of(move.is_made);
      if (is_made == Bdds::kFalse) return;
      Candidate candidate{{is_made}};
      const Number next = passes_the_turn ? algebra_.negation(move.turn) : move.turn;
      for (const Number number : {next, move.points, move.again}) candidate.push_back(bits_where(is_made, number));
      const Fields result = result_of(move);
      demand(have_one_shape(Value::of(result), Value::of(origin)) &&
             std::ranges::equal(move.fields, fields, have_one_shape));
      const std::vector<Number> after = cells_of(result);
      for (std::size_t i = 0; i < before.size(); ++i) {
        const Number change =
            after[i] == before[i] ? Number() : algebra_.compute(ir::Op::BitXor, after[i], before[i]).value();
        candidate.push_back(bits_where(is_made, change));
      }
      steps_ += before.size();
      candidates.insert(std::move(candidate));
    };
    run_on(fields, turn, [&](Executor& executor) {
      for (const ir::Function& rule : rules_.program.moves) executor.for_each_move(rule, add);
    });
    return candidates;
  }

  Number result_of(const ir::Function& function, const Fields& fields, std::int64_t turn) {
    Number result;
    run_on(fields, turn,
           [&](Executor& executor) { executor.for_each_result(function, [&](Number found) { result = found; }); });
    return result;
  }

  /// Functions of which a condition is the disjunction. One diagram for all the lines of a board would be too large.
  std::set<Bdds::Id> alternatives_of(Number condition) {
    std::set<Bdds::Id> functions;
    std::set<Circuit::Wire> seen;
    for (std::vector waiting{circuit_.wire_of(condition)}; !waiting.empty();) {
      const Circuit::Wire wire = waiting.back();
      waiting.pop_back();
      if (!seen.insert(wire).second) continue;
      if (const auto pair = circuit_.alternatives(wire)) {
        waiting.insert(waiting.end(), {pair->first, pair->second});
      } else {
        functions.insert(circuit_.function_of(wire));
      }
    }
    return functions;
  }

  /// The first ending that holds decides, so neighbours with one result may trade places.
  bool end_alike(const Fields& image, std::int64_t turn, std::int64_t image_turn) {
    const std::vector<ir::Ending>& endings = rules_.program.endings;
    Number here;
    Number there;
    for (std::size_t i = 0; i < endings.size(); ++i) {
      here = algebra_.either(here, result_of(endings[i].condition, position_, turn));
      there = algebra_.either(there, result_of(endings[i].condition, image, image_turn));
      if (i + 1 < endings.size() && endings[i + 1].result == endings[i].result) continue;
      if (alternatives_of(here) != alternatives_of(there) && circuit_.function_of(here) != circuit_.function_of(there))
        return false;
      here = there = Number();
    }
    const std::optional<ir::Function>& final_points = rules_.program.final_points;
    return !final_points || bits_where(Bdds::kTrue, result_of(*final_points, position_, turn)) ==
                                bits_where(Bdds::kTrue, result_of(*final_points, image, image_turn));
  }

  const Rules& rules_;
  std::uint64_t most_steps_;
  Circuit circuit_;
  Algebra algebra_;
  Fields position_;
  Fields transposed_;  // the other shape that an image may have, if any
  std::vector<std::size_t> cell_of_variable_;
  std::optional<bool> passes_the_turn_;  // the symmetry at hand
  std::uint64_t steps_ = 0;
};

}  // namespace

bool are_symmetries_proved(const Rules& rules, ProofEffort effort, bool may_transpose) try {
  if (rules.program.splits || rules.fields.empty()) return false;
  SymmetryProof proof(rules, kLimits[static_cast<std::size_t>(effort)], may_transpose);
  return std::ranges::all_of(rules.program.symmetries, [&](const ir::Function& symmetry) {
    return proof.holds(symmetry, 0) && (!rules.program.partizan || proof.holds(symmetry, 1));
  });
} catch (const Unsupported&) {
  return false;
}

bool are_symmetries_cell_by_cell(const Rules& rules) try {
  SymmetryProof proof(rules, kLimits[0], false);
  return std::ranges::all_of(rules.program.symmetries,
                             [&](const ir::Function& symmetry) { return proof.is_cell_by_cell(symmetry); });
} catch (const Unsupported&) {
  return false;
}

}  // namespace zermelo::symbolic
