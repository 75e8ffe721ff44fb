#pragma once

#include <memory>

#include "engines/game/ruleset.hpp"
#include "ir/keys/packing.hpp"

namespace zermelo {

bool has_finite_types(const Packing& packing);

/// Null unless every field has a finite type and there are fewer than 2^63 positions. It refers to `packing`.
std::unique_ptr<Numbering> make_numbering(const Packing& packing);

}  // namespace zermelo
