#pragma once

#include <cstdint>
#include <optional>

#include "language/value_kind.hpp"

namespace zermelo {

inline Value value_of_grundy(std::int64_t grundy, std::optional<std::int64_t> distance = {}) {
  return {grundy == 0 ? Outcome::Lose : Outcome::Win, distance, grundy};
}

/// The margin of endless play under `endless favours`. A Value that has it, or its negative, has the distance -1.
constexpr std::int64_t kInfinity = INT64_MAX;

inline Value value_of_margin(std::int64_t margin, bool may_be_infinite) {
  const bool is_endless = may_be_infinite && (margin == kInfinity || margin == -kInfinity);
  return {outcome_of_margin(margin), is_endless ? std::optional(-1) : std::nullopt, {}, margin};
}
inline bool is_infinite(const Value& value) { return value.margin && value.distance; }
inline std::string margin_text(const Value& value) {
  return !is_infinite(value) ? std::to_string(value.margin.value()) : value.margin > 0 ? "inf" : "-inf";
}

inline void tally(Totals& totals, const Value& value, std::uint64_t times = 1) {
  totals.positions += times;
  (value.outcome == Outcome::Win ? totals.win : value.outcome == Outcome::Lose ? totals.lose : totals.draw) += times;
  totals.longest = std::max(totals.longest, value.distance);
}

inline void tally(Totals& totals, const Totals& more) {
  totals = {totals.positions + more.positions, totals.win + more.win, totals.lose + more.lose, totals.draw + more.draw,
            std::max(totals.longest, more.longest)};
}

}  // namespace zermelo
