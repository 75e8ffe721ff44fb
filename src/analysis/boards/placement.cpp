#include "analysis/boards/placement.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "analysis/boards/any_board.hpp"
#include "analysis/boards/placement_moves.hpp"
#include "ir/wide.hpp"

namespace zermelo::symbolic {
namespace {

/// The sets of `player`'s stones on which the endings with this result hold.
std::vector<CellSet> sets_of(const Rules& rules, const Placement& game, Outcome result, std::size_t player) {
  AnyBoard board(rules, game, result == Outcome::Win ? player : 1 - player, player);
  std::vector<CellSet> sets;
  for (const ir::Ending& ending : rules.program.endings) {
    if (ending.result != result) continue;
    std::ranges::copy_if(sets_that_satisfy(board.circuit, board.result_of(ending.condition)), std::back_inserter(sets),
                         [&](const CellSet& set) { return includes(game.playable, set); });
  }
  return minimal_among(std::move(sets));
}

/// Whether an ending calls every full board a draw. Demands that none calls anything else one.
bool declares_draw(const Rules& rules, const Placement& game, std::size_t turn) {
  AnyBoard board(rules, game, turn, turn);
  Bdds& bdds = board.bdds;
  Bdds::Id drawn = Bdds::kFalse;
  for (const ir::Ending& ending : rules.program.endings) {
    demand(ending.result != Outcome::Lose || drawn == Bdds::kFalse);
    if (ending.result == Outcome::Draw)
      drawn = bdds.either(drawn, board.circuit.function_of(board.result_of(ending.condition)));
  }
  if (drawn == Bdds::kFalse) return false;
  const Bdds::Id invariant = board.invariant(game);
  Bdds::Id full = invariant;
  for (const std::size_t cell : cells_in(game.playable)) full = bdds.both(full, board.filled(cell));
  demand(bdds.implies(bdds.both(invariant, drawn), full));
  return bdds.implies(full, drawn);
}

void find_endings(const Rules& rules, Placement& game) {
  bool full_is_drawn = true;
  for (const std::size_t player : {0UL, 1UL}) {
    game.winning_sets[player] = sets_of(rules, game, Outcome::Lose, player);
    demand(!game.winning_sets[player].empty());
    // A `win if` must be one that cannot hold, the game having ended a move sooner.
    const std::vector<CellSet> late = sets_of(rules, game, Outcome::Win, player);
    demand(late.empty() || late == game.winning_sets[player]);
    full_is_drawn = (declares_draw(rules, game, player) || rules.stuck == Outcome::Draw) && full_is_drawn;
  }
  game.has_one_winner = !game.has_supports() && are_dual(game.winning_sets[0], game.winning_sets[1], rules.budget);
  demand(full_is_drawn || game.has_one_winner);
  demand(!game.has_supports() || game.winning_sets[0] == game.winning_sets[1]);
}

bool is_symmetry(const Placement& game, const std::vector<std::size_t>& target) {
  const auto image_of = [&](const CellSet& set) {
    CellSet image;
    for (const std::size_t cell : cells_in(set)) image.set(target[cell]);
    return image;
  };
  for (std::size_t cell = 0; cell < game.cells; ++cell) {
    const std::size_t support = game.supports[cell];
    if (game.supports[target[cell]] != (support == Placement::kNoSupport ? support : target[support])) return false;
  }
  return image_of(game.playable) == game.playable &&
         std::ranges::all_of(game.winning_sets, [&](const std::vector<CellSet>& sets) {
           const std::unordered_set all(sets.begin(), sets.end());
           return std::ranges::all_of(sets, [&](const CellSet& set) { return all.contains(image_of(set)); });
         });
}

/// Those of the rules' symmetries that only move cells about, closed into a group.
void find_symmetries(const Rules& rules, Placement& game) {
  constexpr std::size_t kLargestGroup = 256;
  std::vector<std::size_t> identity(game.cells);
  std::iota(identity.begin(), identity.end(), 0);
  std::vector<std::vector<std::size_t>> generators;
  for (const ir::Function& symmetry : rules.program.symmetries) try {
      AnyBoard board(rules, game, 0, 0);
      board.executor->for_each_move(symmetry, [&](const Executor::Move& move) {
        const std::vector<Number> after = game.cells_and_counters(move.fields).first;
        std::vector<std::size_t> target;
        for (const Number cell : board.cells)
          target.push_back(static_cast<std::size_t>(std::ranges::find(after, cell) - after.begin()));
        if (move.turn.is(0) && std::ranges::is_permutation(target, identity) && is_symmetry(game, target))
          generators.push_back(target);
      });
    } catch (const Unsupported&) {  // the search does without this one
    }
  std::vector<std::vector<std::size_t>> group{identity};
  for (std::size_t done = 0; done < group.size() && group.size() < kLargestGroup; ++done) {
    for (const std::vector<std::size_t>& generator : generators) {
      std::vector<std::size_t> product = group[done];
      for (std::size_t& cell : product) cell = generator[cell];
      if (std::ranges::find(group, product) == group.end()) group.push_back(product);
    }
  }
  game.symmetries.assign(group.begin() + 1, group.end());
}

}  // namespace

bool Placement::has_supports() const {
  return std::ranges::any_of(supports, [](std::size_t support) { return support != kNoSupport; });
}

std::pair<std::vector<Number>, std::vector<Number>> Placement::cells_and_counters(std::span<const Value> fields) const {
  std::pair<std::vector<Number>, std::vector<Number>> numbers;
  for (std::size_t i = 0; i < fields.size(); ++i)
    std::ranges::copy(cells_of(fields.subspan(i, 1)), std::back_inserter(is_board[i] ? numbers.first : numbers.second));
  demand(numbers.first.size() == cells && numbers.second.size() == counters.size());
  return numbers;
}

std::vector<Number> Placement::counters_for(Algebra& algebra, std::span<const Number> board) const {
  std::vector<Number> values;
  for (const Counter& counter : counters) {
    Number& sum = values.emplace_back(Number{counter.start});
    for (std::size_t cell = 0; cell < cells; ++cell)
      sum =
          algebra.sum(sum, algebra.select(algebra.equal(board[cell], {empty}), Number{0}, Number{counter.steps[cell]}));
  }
  return values;
}

std::optional<std::array<CellSet, 2>> Placement::stones_of(const std::vector<Datum>& fields) const {
  const std::vector<Value> values = Value::of(Datum::list(fields)).items();
  if (cells_of(values).size() != cells + counters.size()) return std::nullopt;
  const auto [numbers, counted] = cells_and_counters(values);
  for (std::size_t i = 0; i < counters.size(); ++i) {
    ir::Wide expected = counters[i].start;
    for (std::size_t cell = 0; cell < cells; ++cell) expected += numbers[cell].is(empty) ? 0 : counters[i].steps[cell];
    if (counted[i].value != expected) return std::nullopt;
  }
  std::array<CellSet, 2> held;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (numbers[cell].is(empty)) continue;
    if (!playable[cell] || (supports[cell] != kNoSupport && numbers[supports[cell]].is(empty))) return std::nullopt;
    held[numbers[cell].is(stones[0]) ? 0 : 1].set(cell);
  }
  for (const std::size_t player : {0UL, 1UL}) {
    if (std::ranges::any_of(winning_sets[player], [&](const CellSet& set) { return includes(held[player], set); }))
      return std::nullopt;
  }
  return held;
}

std::optional<Placement> as_placement(const Rules& rules) {
  const ir::Program& program = rules.program;
  if (!program.partizan || program.scoring || program.final_points || program.moves_again || program.endings.empty())
    return std::nullopt;
  std::optional<Placement> game = find_placement_moves(rules);
  try {
    if (game) find_endings(rules, *game);
    if (game) find_symmetries(rules, *game);
    return game;
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

}  // namespace zermelo::symbolic
