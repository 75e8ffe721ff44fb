#pragma once

#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "game/value.hpp"
#include "solve/advice.hpp"

namespace zermelo::cli {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json json_of(const Value& value) {
  return {{"outcome", name_of(value.outcome)},
          {"distance", or_null(value.distance)},
          {"grundy", or_null(value.grundy)},
          {"margin", or_null(value.margin)}};
}

inline Json json_of(const Totals& totals) {
  return {{"positions", totals.positions},
          {"win", totals.win},
          {"lose", totals.lose},
          {"draw", totals.draw},
          {"longest", or_null(totals.longest)}};
}

inline Json json_of(const Datum& value) {
  if (value.is_scalar()) return value.kind() == Datum::Kind::Bool ? Json(value.number() != 0) : Json(value.number());
  if (value.is_text()) return value.text();
  Json items = Json::array();
  for (const Datum& item : value.items()) items.push_back(json_of(item));
  return items;
}

inline Json json_of(const std::vector<std::string>& names, const std::vector<Datum>& point) {
  Json json = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) json[names[i]] = json_of(point[i]);
  return json;
}

inline Json json_of(const Ruleset& rules, const std::vector<RatedMove>& moves, bool with_values) {
  Json list = Json::array();
  for (const auto& [move, value] : moves) {
    list.push_back({{"move", move.label.text()}, {"position", position_text(rules, move.after)}});
    if (!with_values) continue;
    list.back().update({{"part", move.part}, {"points", move.points}});
    list.back().update(json_of(value));
  }
  return list;
}

inline std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }
inline void print_json(const Json& json) { print(dump(json) + "\n"); }

}  // namespace zermelo::cli
