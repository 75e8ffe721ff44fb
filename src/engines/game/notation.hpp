#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/game/ruleset.hpp"
#include "ir/keys/packing.hpp"

namespace zermelo {

/// The values of one part's fields. Those that are missing take their start values.
using FieldValues = std::vector<std::optional<Datum>>;

/// Checks the values against the fields' types, and packs them.
Position make_position(const Packing& packing, const std::vector<FieldValues>& parts, std::int64_t turn);

/// Reads "3 5", "y=5 turn=1", "7 + 12" or "none". An empty text is the start.
Position read_position(const Packing& packing, std::string_view text);

}  // namespace zermelo
