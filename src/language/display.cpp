#include "language/display.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/game_values.hpp"
#include "language/value.hpp"

namespace zermelo::lang {
namespace {

std::string position_text(const Program& program, const Datum& position) {
  const Datum typed = retagged(position, representation_of(program, kPosition));
  std::vector<std::string> parts;
  for (const Datum& part : typed[0].items()) parts.push_back(fields_text(part.items()));
  return sum_text(parts, position[1].number());
}

std::string move_text(const Program& program, const Datum& move) {
  const Function& rule = program.moves[static_cast<std::size_t>(move[0].number())];
  std::vector<Datum> values;
  for (const Expr* variable : variables_of(rule)) {
    const auto slot = std::ranges::find_if(program.move_variables, [&](const MoveVariable& entry) {
      return entry.name == variable->text && entry.type == variable->type;
    });
    values.push_back(
        retagged(move[1 + static_cast<std::size_t>(slot - program.move_variables.begin())], variable->type));
  }
  return call_text(rule.name, values);
}

std::string with_class_name(const std::string& items, const Type& type, bool is_empty) {
  using Flavour = Type::Flavour;
  if (type.is(Flavour::Deque)) return "deque(" + items + ")";
  if (type.is(Flavour::FrozenSet)) return "frozenset(" + (is_empty ? "" : items) + ")";
  if (type.is(Flavour::Counter)) return "Counter(" + (is_empty ? "" : items) + ")";
  if (!type.is(Flavour::DefaultDict)) return items;
  const std::string factory = type.mapped().is_tuple() ? "tuple" : split(type_text(type.mapped()), ' ').front();
  return "defaultdict(<class '" + factory + "'>, " + items + ")";
}

std::string nested_text(const Program& program, GameValues* values, const Datum& value, const Type& type) {
  if (type == kValue) return values->text(value.number());
  if (type == kInt && program.favoured) return margin_text(value_of_margin(value.number(), true));
  if (type == kPosition) return position_text(program, value);
  if (type == kMove) return move_text(program, value);
  if (type.items.empty()) return literal_text(retagged(value, type), '\'');
  std::vector<Datum> members = value.items();
  if (type.is(Type::Flavour::Counter))
    std::ranges::stable_sort(members, std::greater(), [](const Datum& pair) { return pair[1].number(); });
  std::vector<std::string> items;
  items.reserve(members.size());
  for (const Datum& item : members) {
    items.push_back(type.is_dict() ? nested_text(program, values, item[0], type.key()) + ": " +
                                         nested_text(program, values, item[1], type.mapped())
                                   : nested_text(program, values, item, type.items[type.is_list() ? 0 : items.size()]));
  }
  return with_class_name(bracketed(items, datum_kind(type)), type, items.empty());
}

}  // namespace

std::string displayed(const Program& program, GameValues* values, const Datum& value, const Type& type) {
  return value.is_text() ? value.text() : nested_text(program, values, value, type);
}

}  // namespace zermelo::lang
