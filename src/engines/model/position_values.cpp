#include "engines/model/position_values.hpp"

#include <algorithm>

#include "ir/vm/wire.hpp"

namespace zermelo::compile {

Datum position_value(const Packing& packing, const Position& position) {
  std::vector<Datum> parts;
  parts.reserve(position.parts.size());
  for (const Key& part : position.parts) parts.push_back(Datum::tuple(packing.decode(part)));
  return Datum::tuple({Datum::list(std::move(parts)), position.turn});
}

Position position_from(const Packing& packing, const Datum& value) {
  std::vector<FieldValues> parts;
  for (const Datum& part : value[0].items()) parts.emplace_back(part.items().begin(), part.items().end());
  return make_position(packing, parts, value[1].number());
}

Datum move_value(const lang::Program& program, const Packing& packing, const Move& move) {
  const std::vector<const lang::Expr*> variables = lang::variables_of(program.moves[move.label.rule]);
  std::vector<Datum> members{static_cast<std::int64_t>(move.label.rule)};
  for (const lang::MoveVariable& slot : program.move_variables) {
    const auto found = std::ranges::find_if(variables, [&](const lang::Expr* variable) {
      return variable->text == slot.name && variable->type == slot.type;
    });
    members.push_back(found == variables.end()
                          ? vm::empty_value(slot.type)
                          : move.label.variables[static_cast<std::size_t>(found - variables.begin())]);
  }
  members.insert(members.end(), {Datum::of(move.label.name), static_cast<std::int64_t>(move.part), move.points,
                                 position_value(packing, move.after)});
  return Datum::tuple(std::move(members));
}

}  // namespace zermelo::compile
