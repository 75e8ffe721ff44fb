#pragma once

#include <optional>

#include "engines/game/heap_rule.hpp"
#include "engines/heaps/values.hpp"

namespace zermelo::heaps {

/// g(n + period) = g(n) for every n from `preperiod` on, and both are the least such.
struct Period {
  std::uint64_t period = 1;
  std::uint64_t preperiod = 0;
  /// How many values the proof takes; 0 if the period is only observed.
  std::uint64_t proof_length = 0;

  /// The smallest heap that has the same value for this reason.
  std::uint64_t fold(std::uint64_t heap) const {
    return heap < preperiod ? heap : preperiod + (heap - preperiod) % period;
  }
};

/// The theorem that can prove a period of this game, or null.
const char* theorem_for(const HeapRule& rule);

/// A period that the first `count` values prove.
std::optional<Period> proved_period(const HeapRule& rule, const Values& values, std::uint64_t count);

/// A period that holds over the later half of the first `count` values, and comes round three times at least.
std::optional<Period> observed_period(const Values& values, std::uint64_t count);

/// g(n + period) = g(n) + saltus, for a saltus above 0.
struct ArithmeticPeriod {
  Period period;
  std::uint64_t saltus;
};

/// One that is observed in the same way.
std::optional<ArithmeticPeriod> observed_arithmetic_period(const Values& values, std::uint64_t count, Budget& budget);

}  // namespace zermelo::heaps
