#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/budget.hpp"
#include "base/datum.hpp"
#include "language/traits.hpp"

namespace zermelo {

/// The kinds of value that can be asked for. `kind_of` gives all that the program knows of each.
enum class Query : std::uint8_t {
  Outcome,
  Distance,
  Grundy,
  Margin,
  MisereGrundy,
  Value,
  Class,
  Temperature,
  Genus,
  Smith,
  MisereValue
};

struct ValueKind {
  Query query;
  /// Of the built-in that asks for it, its argument of --show, and its key in JSON.
  const char* name;
  /// Where a Value holds it. Null for the outcome, which is always there, as -1, 0 or 1, and is shown as a word; and
  /// for the kinds that are worked out only when they are asked for.
  std::optional<std::int64_t> Value::*member;
  /// The error for a game that has no such values; empty if it has.
  std::string (*why_absent)(const Traits& traits);
  /// Null if the value does not say who wins.
  bool (*is_loss)(std::int64_t value);
  std::int64_t marked;  // the value that a plot picks out
  bool is_built_in = true;
  bool is_number = true;
};

std::span<const ValueKind> value_kinds();
const ValueKind& kind_of(Query query);
std::optional<Query> query_named(std::string_view name);

inline const char* name_of(Query query) { return kind_of(query).name; }
inline bool is_numeric(Query query) { return kind_of(query).is_number; }
/// Only those kinds are stored in tables, exported, and given laws.
inline bool is_held_in_value(Query query) { return query == Query::Outcome || kind_of(query).member != nullptr; }
inline bool shows_form(Query query) {
  return query == Query::Value || query == Query::Class || query == Query::Temperature;
}

/// A law is tested by one move, and endless play would pass that test with false margins.
bool can_have_laws(Query query, const Traits& traits);

// Each is empty if the game has them, or would have but for cycles.
std::string why_no_values(const Traits& traits);
std::string why_no_misere_values(const Traits& traits);

/// A value as people read it: "win", or a number.
inline std::string value_text(Query query, std::int64_t value) {
  return is_numeric(query) ? std::to_string(value) : name_of(static_cast<Outcome>(value));
}

inline std::optional<std::int64_t> part_of(const Value& value, Query query) {
  const auto member = kind_of(query).member;
  if (member == nullptr && query != Query::Outcome) return std::nullopt;
  return member != nullptr ? value.*member : static_cast<std::int64_t>(value.outcome);
}

}  // namespace zermelo
