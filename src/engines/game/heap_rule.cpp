#include "engines/game/heap_rule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace zermelo {

HeapRule HeapRule::subtraction(const std::vector<std::int64_t>& ascending) {
  return {Family::Subtraction, {ascending.begin(), ascending.end()}, {ascending.begin(), ascending.end()}, {}};
}

HeapRule HeapRule::octal(const std::vector<std::int64_t>& digits) {
  HeapRule rule{.family = Family::Octal};
  for (std::size_t taken = 0; taken < digits.size(); ++taken) {
    if ((digits[taken] & 1) != 0) rule.clears.push_back(taken);
    if ((digits[taken] & 2) != 0) rule.takes.push_back(taken);
    if ((digits[taken] & 4) != 0) rule.cuts.push_back(taken);
  }
  return rule;
}

std::uint64_t HeapRule::longest() const {
  std::uint64_t most = 0;
  for (const auto* kind : {&clears, &takes, &cuts}) most = std::max(most, kind->empty() ? 0 : kind->back());
  return most;
}

void HeapRule::for_each_move(std::uint64_t heap, std::uint64_t most_left,
                             const std::function<bool(std::uint64_t, std::uint64_t)>& visit) const {
  for (const std::uint64_t taken : takes) {
    if (taken < heap && !visit(taken, 0)) return;
  }
  if (std::ranges::binary_search(clears, heap) && !visit(heap, 0)) return;
  for (const std::uint64_t taken : cuts) {
    for (std::uint64_t left = 1; taken < heap && left <= std::min(most_left, largest_left(heap - taken)); ++left) {
      if (!visit(taken, left)) return;
    }
  }
}

std::string HeapRule::identity() const {
  return fmt::format("heap {}; {}; {}; {}", static_cast<int>(family), fmt::join(clears, " "), fmt::join(takes, " "),
                     fmt::join(cuts, " "));
}

}  // namespace zermelo
