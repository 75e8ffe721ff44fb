#include "engines/cgt/summary.hpp"

#include "engines/cgt/printing.hpp"

namespace zermelo::cgt {

Summary summary_of(Calculator& calculator, Form g, bool is_whole) {
  const auto text = [&](Form form) { return is_whole ? text_of(calculator, form) : brief_text_of(calculator, form); };
  const FormStore::Node& node = calculator.store[g];
  const std::optional<Form> weight = atomic_weight(calculator.arithmetic, g);
  return {text(g),
          calculator.arithmetic.outcome(g),
          calculator.thermography.thermograph(g),
          node.stops,
          node.birthday,
          weight ? std::optional(text(*weight)) : std::nullopt};
}

}  // namespace zermelo::cgt
