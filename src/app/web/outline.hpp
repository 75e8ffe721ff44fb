#pragma once

#include <string>

#include "app/report/json.hpp"
#include "engines/model/model.hpp"

namespace zermelo::web {

// What the page needs in order to draw any game, worked out from its types and its moves' text.

/// The game's description, players, params and fields, and a sweep to start from.
Json outline_of(const compile::Model& model, const std::vector<Field>& fields);

/// A position that gives a modest value to each field that has no start.
std::string example_position(const std::vector<Field>& fields);

}  // namespace zermelo::web
