#include "analysis/boards/placement_moves.hpp"

#include <algorithm>

#include "analysis/boards/any_board.hpp"
#include "base/runtime/integers.hpp"

namespace zermelo::symbolic {
namespace {

const Shape& innermost(const Shape& shape) { return shape.items.empty() ? shape : innermost(shape.element()); }

/// The board is every sized collection of the first such three values. The other fields must be counters.
Placement with_fields_sorted_out(const Rules& rules, std::array<std::int64_t, 3>& values) {
  Placement game;
  for (const Field& field : rules.fields) {
    const Shape& cell = innermost(field.shape);
    const bool is_list = field.shape.kind == Shape::Kind::List;
    game.is_board.push_back((is_list || field.shape.kind == Shape::Kind::Grid) && cell.is_bounded() &&
                            zr::span_of(cell.low, cell.high) == 2 && (game.cells == 0 || cell.low == values[0]));
    for (const Shape* shape = &field.shape; shape != &cell; shape = &shape->element())
      demand(shape->kind == Shape::Kind::List || shape->kind == Shape::Kind::Grid);  // the others are put in order
    demand(field.shape.items.empty() || field.shape.is_sized() || &field.shape.element() == &cell);
    if (game.is_board.back()) {
      values = {cell.low, cell.low + 1, cell.high};
      Value::of(field.shape, [&](const Shape&) { return ++game.cells <= kMostCells ? Number() : throw Unsupported{}; });
      continue;
    }
    demand(field.start.has_value() && cell.kind != Shape::Kind::Text && field.start->weight() <= kMostCells);
    for (const Number start : cells_of(std::array{Value::of(field.start.value_or(0))}))
      game.counters.push_back(
          {start.value, cell.is_bounded() ? cell.low : INT64_MIN, cell.is_bounded() ? cell.high : INT64_MAX});
  }
  demand(game.cells > 0);
  for (Placement::Counter& counter : game.counters) counter.steps.resize(game.cells);
  return game;
}

/// A cell rests on the stone that opens it, when that and the stones under it are alone on the board.
void guess_moves(const Rules& rules, Placement& game) {
  Circuit unused(rules.budget);
  Algebra algebra(unused);
  game.supports.assign(game.cells, Placement::kNoSupport);
  std::vector stacks{std::pair(Placement::kNoSupport, std::vector(game.cells, Number{game.empty}))};
  for (std::size_t done = 0; done < stacks.size() && stacks.size() <= game.cells; ++done) {
    const std::vector<Number> before = stacks[done].second;
    const std::vector<Number> counted = game.counters_for(algebra, before);
    const auto add = [&](const Executor::Move& move) {
      const auto [after, counters] = game.cells_and_counters(move.fields);
      const auto cell = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
      demand(cell < game.cells && before[cell].is(game.empty) && after[cell].is(game.stones[0]));
      if (game.playable[cell]) return;
      game.playable.set(cell);
      game.supports[cell] = stacks[done].first;
      for (std::size_t i = 0; i < counters.size(); ++i)
        game.counters[i].steps[cell] = algebra.difference(counters[i], counted[i]).value;
      stacks.emplace_back(cell, after);
    };
    Executor executor(rules, unused, fields_with(rules, game, before, counted), 0);
    for (const ir::Function& rule : rules.program.moves) executor.for_each_move(rule, add);
  }
  demand(game.playable.any());
}

void prove_moves(const Rules& rules, Placement& game, std::size_t turn) {
  AnyBoard board(rules, game, turn, turn);
  Bdds& bdds = board.bdds;
  Algebra& algebra = board.algebra;
  const Bdds::Id invariant = board.invariant(game);
  const auto demand_never = [&](Bdds::Id condition) { demand(bdds.both(invariant, condition) == Bdds::kFalse); };
  const auto differ = [&](Number a, Number b) { return bdds.negation(board.holds(a, b)); };
  std::vector legal(game.cells, Bdds::kFalse);
  game.preferences.resize(game.cells);
  const auto add = [&](const Executor::Move& move) {
    const auto [after, counters] = game.cells_and_counters(move.fields);
    const Bdds::Id is_made = board.circuit.function_of(move.is_made);
    demand(move.turn.is(1 - static_cast<std::int64_t>(turn)));
    Bdds::Id any = Bdds::kFalse;
    for (std::size_t cell = 0; cell < after.size(); ++cell) {
      const Bdds::Id changes =
          after[cell] == board.cells[cell] ? Bdds::kFalse : bdds.both(is_made, differ(after[cell], board.cells[cell]));
      if (changes == Bdds::kFalse) continue;
      const Bdds::Id places = bdds.both(board.empty[cell], board.holds(after[cell], {game.stones[turn]}));
      demand_never(bdds.both(changes, bdds.choose(places, any, Bdds::kTrue)));
      for (std::size_t i = 0; i < counters.size(); ++i)
        demand_never(
            bdds.both(changes, differ(counters[i], algebra.sum(board.counters[i], {game.counters[i].steps[cell]}))));
      any = bdds.either(any, changes);
      legal[cell] = bdds.either(legal[cell], changes);
      if (!move.preference.is_term && turn == 0) game.preferences[cell] = move.preference.value;
    }
    demand_never(bdds.choose(any, Bdds::kFalse, is_made));
  };
  for (const ir::Function& rule : rules.program.moves) board.executor->for_each_move(rule, add);
  for (std::size_t cell = 0; cell < game.cells; ++cell) {
    const Bdds::Id open =
        game.playable[cell] ? bdds.both(board.empty[cell], board.filled(game.supports[cell])) : Bdds::kFalse;
    demand_never(bdds.choose(legal[cell], bdds.negation(open), open));
  }
  for (std::size_t i = 0; i < game.counters.size(); ++i) {
    demand_never(board.circuit.function_of(algebra.either(algebra.less(board.counters[i], {game.counters[i].least}),
                                                          algebra.less({game.counters[i].most}, board.counters[i]))));
  }
}

}  // namespace

std::optional<Placement> find_placement_moves(const Rules& rules) try {
  std::array<std::int64_t, 3> values{};
  const Placement blank = with_fields_sorted_out(rules, values);
  do {
    try {
      Placement game = blank;
      game.empty = values[0];
      game.stones = {values[1], values[2]};
      guess_moves(rules, game);
      prove_moves(rules, game, 0);
      prove_moves(rules, game, 1);
      return game;
    } catch (const Unsupported&) {  // the values may mean something else
    }
  } while (std::ranges::next_permutation(values).found);
  return std::nullopt;
} catch (const Unsupported&) {
  return std::nullopt;
}

}  // namespace zermelo::symbolic
