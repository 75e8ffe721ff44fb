#pragma once

#include <cstdint>

namespace zermelo {

/// A run of a short key's bits that holds a number below `radix`.
struct Digit {
  unsigned shift = 0;
  unsigned bits = 0;
  std::uint64_t radix = 0;
  int field = -1;  // -1 for the turn
};

}  // namespace zermelo
