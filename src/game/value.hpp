#pragma once

#include <cstdint>
#include <optional>

#include "base/datum.hpp"

namespace zermelo {

/// In the order of zr::Console's answers, and of the built-ins.
enum class Query : std::uint8_t { Outcome, Distance, Grundy, Margin };

inline const char* name_of(Query query) {
  constexpr const char* kNames[] = {"outcome", "distance", "grundy", "margin"};
  return kNames[static_cast<int>(query)];
}

inline std::optional<Query> query_named(std::string_view name) {
  for (const Query query : {Query::Outcome, Query::Distance, Query::Grundy, Query::Margin}) {
    if (name == name_of(query)) return query;
  }
  return std::nullopt;
}

/// A value as people read it: "win", or a number.
inline std::string value_text(Query query, std::int64_t value) {
  return query == Query::Outcome ? name_of(static_cast<Outcome>(value)) : std::to_string(value);
}

inline Value value_of_grundy(std::int64_t grundy, std::optional<std::int64_t> distance = {}) {
  return {grundy == 0 ? Outcome::Lose : Outcome::Win, distance, grundy};
}

/// An outcome is -1, 0 or 1.
inline std::optional<std::int64_t> part_of(const Value& value, Query query) {
  if (query == Query::Outcome) return static_cast<std::int64_t>(value.outcome);
  return query == Query::Distance ? value.distance : query == Query::Grundy ? value.grundy : value.margin;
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
