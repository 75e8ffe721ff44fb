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

/// What is known of a position, for the player to move.
struct Value {
  Outcome outcome = Outcome::Draw;
  std::optional<std::int64_t> distance = {};  // -1 for a draw
  std::optional<std::int64_t> grundy = {};
  std::optional<std::int64_t> margin = {};

  bool operator==(const Value& other) const = default;
};

struct Totals {
  std::uint64_t positions = 0;
  std::uint64_t win = 0;
  std::uint64_t lose = 0;
  std::uint64_t draw = 0;
  std::optional<std::int64_t> longest;

  void add(const Value& value, std::uint64_t times = 1) {
    positions += times;
    (value.outcome == Outcome::Win ? win : value.outcome == Outcome::Lose ? lose : draw) += times;
    longest = std::max(longest, value.distance);
  }
  void add(const Totals& other) {
    *this = {positions + other.positions, win + other.win, lose + other.lose, draw + other.draw,
             std::max(longest, other.longest)};
  }
  bool operator==(const Totals& other) const = default;
};

}  // namespace zermelo
