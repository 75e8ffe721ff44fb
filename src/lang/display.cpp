#include "lang/display.hpp"

#include <algorithm>

#include "base/text.hpp"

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

std::string nested_text(const Program& program, const Datum& value, const Type& type) {
  if (type == kPosition) return position_text(program, value);
  if (type == kMove) return move_text(program, value);
  if (type.items.empty()) return literal_text(retagged(value, type), '\'');
  std::vector<std::string> items;
  for (const Datum& item : value.items())
    items.push_back(nested_text(program, item, type.items[type.is_list() ? 0 : items.size()]));
  return bracketed(items, type.is_list());
}

}  // namespace

std::string displayed(const Program& program, const Datum& value, const Type& type) {
  return value.is_text() ? value.text() : nested_text(program, value, type);
}

}  // namespace zermelo::lang
