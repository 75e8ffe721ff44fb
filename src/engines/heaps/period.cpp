#include "engines/heaps/period.hpp"

#include <algorithm>

namespace zermelo::heaps {
namespace {

/// The least shift, up to `most`, at which the last `window` values occur again. A rolling hash finds the candidates.
template <class T>
std::optional<Period> repeat_of_end(const T* values, std::uint64_t count, std::uint64_t window, std::uint64_t most) {
  constexpr std::uint64_t kBase = 0x9E3779B97F4A7C15;
  const T* const end = values + count - window;
  std::uint64_t wanted = 0;
  std::uint64_t highest = 1;
  for (std::uint64_t i = window; i-- > 0; highest *= kBase) wanted = wanted * kBase + end[i];
  std::uint64_t hash = wanted;
  for (std::uint64_t shift = 1; shift <= most; ++shift) {
    const T* const earlier = end - shift;
    hash = hash * kBase + (earlier[0] - earlier[window] * highest);
    if (hash != wanted || !std::equal(end, end + window, earlier)) continue;
    std::uint64_t start = count - window - shift;
    while (start > 0 && values[start - 1] == values[start - 1 + shift]) --start;
    return Period{shift, start};
  }
  return std::nullopt;
}

std::optional<Period> repeat_of_end(const Values& values, std::uint64_t count, std::uint64_t window,
                                    std::uint64_t most) {
  return values.visit([&](const auto* all) { return repeat_of_end(all, count, window, most); });
}

}  // namespace

const char* theorem_for(const HeapRule& rule) {
  return rule.family == HeapRule::Family::Subtraction ? "a repeated window"
         : rule.family == HeapRule::Family::Octal     ? "the Guy-Smith theorem"
                                                      : nullptr;
}

// With t the most that a move takes:
// - A subtraction game's value depends only on the t values before it, so once t in a row repeat, all later ones do.
// - Guy and Smith: if g(n + p) = g(n) for all n with s <= n < 2s + p + t, where s >= 1, then it holds for all n >= s.
std::optional<Period> proved_period(const HeapRule& rule, const Values& values, std::uint64_t count) {
  const std::uint64_t longest = rule.longest();
  if (theorem_for(rule) == nullptr || count <= longest + 1) return std::nullopt;
  const bool is_octal = rule.family == HeapRule::Family::Octal;
  const std::uint64_t window = is_octal ? count - (count - longest) / 2 : longest;
  std::optional<Period> found = repeat_of_end(values, count, window, count - window);
  if (!found) return std::nullopt;
  found->proof_length = longest + (is_octal ? 2 * (std::max<std::uint64_t>(found->preperiod, 1) + found->period)
                                            : found->preperiod + found->period);
  return found->proof_length <= count ? found : std::nullopt;
}

std::optional<Period> observed_period(const Values& values, std::uint64_t count) {
  if (count < 16) return std::nullopt;
  const std::optional<Period> found = repeat_of_end(values, count, count / 3, count / 3);
  return found && found->preperiod <= count / 2 && count - found->preperiod >= 3 * found->period ? found : std::nullopt;
}

/// It is a period of the differences between neighbours.
std::optional<ArithmeticPeriod> observed_arithmetic_period(const Values& values, std::uint64_t count, Budget& budget) {
  Values steps(budget);
  for (std::uint64_t heap = 1; heap < count; ++heap) steps.push_back(values[heap] - values[heap - 1]);
  const std::optional<Period> found = observed_period(steps, steps.size());
  if (!found) return std::nullopt;
  const std::uint64_t before = values[found->preperiod];
  const std::uint64_t after = values[found->preperiod + found->period];
  return after > before ? std::optional(ArithmeticPeriod{*found, after - before}) : std::nullopt;
}

}  // namespace zermelo::heaps
