#include "analysis/boards/any_board.hpp"

namespace zermelo::symbolic {
namespace {

Value refilled(const Value& like, std::span<const Number>& numbers) {
  if (!like.list) return {std::exchange(numbers, numbers.subspan(1))[0]};
  std::vector<Value> items = like.items();
  for (Value& item : items) item = refilled(item, numbers);
  return Value::of(std::move(items));
}

}  // namespace

std::vector<Value> fields_with(const Rules& rules, const Placement& game, std::span<const Number> cells,
                               std::span<const Number> counters) {
  std::vector<Value> fields;
  for (const Field& field : rules.fields) {
    fields.push_back(game.is_board[fields.size()]
                         ? refilled(Value::of(field.shape, [](const Shape&) { return Number(); }), cells)
                         : refilled(Value::of(field.start.value()), counters));
  }
  return fields;
}

AnyBoard::AnyBoard(const Rules& rules, const Placement& game, std::size_t turn, std::size_t player)
    : circuit(rules.budget), bdds(circuit.bdds), algebra(circuit) {
  while (cells.size() < game.cells) {
    const Number is_players = circuit.add_variable();
    const Number rest = algebra.select(circuit.add_variable(), Number{game.stones[1 - player]}, Number{game.empty});
    cells.push_back(algebra.select(is_players, Number{game.stones[player]}, rest));
    empty.push_back(holds(cells.back(), {game.empty}));
  }
  counters = game.counters_for(algebra, cells);
  executor.emplace(rules, circuit, fields_with(rules, game, cells, counters), static_cast<std::int64_t>(turn));
}

Bdds::Id AnyBoard::invariant(const Placement& game) {
  Bdds::Id all = Bdds::kTrue;
  for (std::size_t cell = cells.size(); cell-- > 0;)
    all = bdds.both(all, bdds.either(empty[cell], game.playable[cell] ? filled(game.supports[cell]) : Bdds::kFalse));
  return all;
}

Number AnyBoard::result_of(const ir::Function& function) {
  Number result;
  executor->for_each_result(function, [&](Number found) { result = found; });
  return result;
}

}  // namespace zermelo::symbolic
