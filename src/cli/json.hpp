#pragma once

#include "cli/terminal.hpp"
#include "report/json.hpp"
#include "study/opening.hpp"

namespace zermelo::cli {

inline void print_json(const Json& json) { print(dump(json) + "\n"); }

/// Adds to an answer whether it rests on the user's word.
inline Json with_trust(Json json, const OpenedGame& opened) {
  if (opened.trusts_symmetry()) json["symmetry"] = "trusted";
  return json;
}

}  // namespace zermelo::cli
