#include "engines/cgt/summary.hpp"

#include "engines/cgt/operators.hpp"
#include "engines/cgt/printing.hpp"

namespace zermelo::cgt {
namespace {

/// Gives up after a million steps, or at a limit of size.
void if_quick(Arithmetic& arithmetic, const std::function<void()>& work) {
  std::uint64_t calls_left = (1 << 20) / Arithmetic::kStepsForACall;
  const std::shared_ptr<void> restored(nullptr, [&, outer = arithmetic.on_work](void*) { arithmetic.on_work = outer; });
  arithmetic.on_work = [&] {
    if (calls_left-- == 0) throw limit_reached("it is long work");
  };
  if (const std::optional<Error> limit = until_limit(work); limit && limit->limit() != Limit::Size) throw Error(*limit);
}

}  // namespace

Summary summary_of(Calculator& calculator, Form g, bool is_whole) {
  const auto text = [&](Form form) { return is_whole ? text_of(calculator, form) : brief_text_of(calculator, form); };
  Summary summary{text(g), calculator.values.outcome(g)};
  if (!is_short(g)) return summary;
  const FormStore::Node& node = calculator.store[g];
  summary.short_game = {calculator.thermography.thermograph(g), node.stops, node.birthday};
  if (const std::optional<Form> weight = atomic_weight(calculator.arithmetic, g)) summary.atomic_weight = text(*weight);
  if (!is_whole) return summary;
  if (const std::optional<Uptimal> uptimal = calculator.uptimals.expansion(g)) summary.uptimal = uptimal_text(*uptimal);
  if_quick(calculator.arithmetic, [&] { summary.reduced = text(reduced(calculator, g)); });
  for (const Side side : kSides) {
    if_quick(calculator.arithmetic, [&] {
      std::vector<std::string> texts;
      for (const Form gain : in_printed_order(calculator, incentives(calculator.arithmetic, g, side)))
        texts.push_back(text(gain));
      summary.incentives[side] = std::move(texts);
    });
  }
  return summary;
}

}  // namespace zermelo::cgt
