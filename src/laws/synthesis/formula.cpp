#include "laws/synthesis/formula.hpp"

#include <fmt/format.h>

#include "base/runtime/integers.hpp"
#include "base/text.hpp"

namespace zermelo::laws {

Spelling spell(const Form& form, const std::vector<Spelling>& operands) {
  std::array<std::string, 3> texts;
  for (std::size_t i = 0; i < operands.size(); ++i)
    texts[i] = operands[i].level < form.least[i] ? "(" + operands[i].text + ")" : operands[i].text;
  return {fmt::format(fmt::runtime(form.pattern), texts[0], texts[1], texts[2]), form.level};
}

int cost_of_number(Int value) {
  return std::max(1, 3 * static_cast<int>(zr::bit_width(zr::magnitude(value))) / 2) + (value < 0 ? 1 : 0);
}

Formula number(Int value) {
  return {{std::to_string(value), value < 0 ? Level::Product : Level::Atom}, cost_of_number(value), [=](Arguments) {
            return value;
          }};
}

Spelling list_of(const std::vector<Spelling>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Spelling& item : items) texts.push_back(item.text);
  return {"[" + join(texts, ", ") + "]"};
}

Test test_of(const Formula& truth, const Spelling& negation) {
  return {truth, {negation, truth.cost, [at = truth.at](Arguments point) {
                    const Int value = at(point);
                    return value == kUndefined ? value : 1 - value;
                  }}};
}

Test compare(const Formula& left, Comparison comparison, const Formula& right) {
  const bool equal = comparison == Comparison::Equal;
  std::vector<Spelling> sides{left, right};
  const auto is_letter = [](const Spelling& side) {
    return side.level == Level::Atom && side.text.starts_with("ord(");
  };
  if (is_letter(left) && is_letter(right)) {
    for (Spelling& side : sides) side.text = side.text.substr(4, side.text.size() - 5);
  }
  const auto with = [&](std::string_view pattern) {
    return spell({pattern, Level::Compare, {Level::Sum, Level::Sum}}, sides);
  };
  const auto at = [equal, a = left.at, b = right.at](Arguments point) -> Int {
    const Int x = a(point);
    const Int y = b(point);
    return x == kUndefined || y == kUndefined ? kUndefined : equal ? x == y : x <= y;
  };
  return test_of({with(equal ? "{0} == {1}" : "{0} <= {1}"), left.cost + right.cost + 1, at},
                 with(equal ? "{0} != {1}" : "{0} > {1}"));
}

}  // namespace zermelo::laws
