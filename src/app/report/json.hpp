#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engines/best_moves.hpp"
#include "engines/cgt/summary.hpp"
#include "engines/reading.hpp"
#include "laws/cases/claim.hpp"
#include "laws/law_finder.hpp"
#include "laws/proof/proving.hpp"

namespace zermelo {

// The JSON forms that the command line and the explorer share. docs/commands.md gives their keys.

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json json_of(const Value& value);
Json json_of(const Reading& reading);
Json json_of(const cgt::Summary& summary);
Json json_of(const Totals& totals);
Json json_of(const Datum& value);
Json json_of(const std::vector<std::string>& names, const Point& point);
Json json_of(const Ruleset& rules, const Move& move);
Json json_of(const Proved& proved);
Json json_of(const Ruleset& rules, const std::vector<RatedMove>& moves, bool with_values);
Json json_of(const SweepRunner& runner, const guess::PatternReport& report);
Json json_of(const guess::FoundLaw& found);
Json json_of(const SweepRunner& runner, const guess::Proof& proof);
Json json_of(SweepRunner& runner, const Verdict& verdict);

/// On one line. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& json);

}  // namespace zermelo
