#pragma once

#include "app/cli/terminal.hpp"
#include "app/report/json.hpp"

namespace zermelo::cli {

inline void print_json(const Json& json) { print(dump(json) + "\n"); }

/// Adds to an answer whether it rests on the user's word. `source` is an OpenedGame or a Calculation.
Json with_trust(Json json, const auto& source) {
  if (source.trusts_symmetry()) json["symmetry"] = "trusted";
  return json;
}

}  // namespace zermelo::cli
