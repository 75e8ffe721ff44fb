#pragma once

#include <cstddef>
#include <cstdint>

#include "zermelo/values.hpp"

namespace zermelo {

/// How a solver works. Zero means the default: all cores, most of the free memory, and no time limit.
struct Options {
  unsigned threads = 0;
  std::uint64_t memory = 0;  ///< In bytes, for this solver.
  double seconds = 0;        ///< For each call.
  bool use_symmetry = true;
  /// Uses symmetries that are not proved, and checks only a sample. If one is false, an answer may be wrong.
  bool trust_symmetry = false;
};

/// A move and what it is worth to the mover: the distance counts this move, and the margin its points. The Grundy value
/// is that of the position after it.
template <class Move>
struct Choice {
  Move move;
  std::size_t part = 0;  ///< Of a sum.
  Value value = {};
};

}  // namespace zermelo
