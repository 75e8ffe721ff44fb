#pragma once

#include "ir/keys/packing.hpp"

namespace zermelo::emit {

/// How generated code holds a state field. All but Plain are a fixed number of words: see base/runtime/compact.hpp.
enum class Storage : std::uint8_t { Plain, Cells, Board, Counts, Bitmap };

/// How the fields are held and packed.
struct Layout {
  std::optional<Packing> packing;  // none if a bound depends on run-time data
  std::vector<Storage> storage;
};

}  // namespace zermelo::emit
