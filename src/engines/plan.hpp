#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace zermelo {

/// How much of a position's Value is wanted. Less may be much quicker.
enum class Request : std::uint8_t {
  Outcome,           // only that
  Result,            // the outcome, or the margin
  Distance,          // the distance too, where a position usually has one
  SearchedDistance,  // the distance, even if a sum must be searched whole for it
  Everything,        // the distance and the Grundy value, where it usually has them
};

/// The rows of the scheduler's table.
enum class Method : std::uint8_t {
  Theory,       // the parts' canonical forms, Smith values or misère quotient: see theories.hpp
  Couples,      // a Grundy value by pruning, where moves only disappear: see codegen/runtime/couples.hpp
  Exhaustive,   // everything under the position: see exhaustive_choice.hpp
  AlphaBeta,    // only what decides it
  ShortSearch,  // the same to a bounded depth, where cycles do no harm
  LastResort,   // the whole game on all threads, or else the exhaustive engines with no end to their share
};
constexpr std::size_t kMethodCount = static_cast<std::size_t>(Method::LastResort) + 1;

/// What earlier questions have shown of the game, and so how the next is tackled.
struct Plan {
  std::optional<Method> winner;     // of the last question
  bool tries_theory = true;         // false once it has failed for a reason other than its share
  bool tries_couples = true;        // the same
  bool tries_exhaustive = true;     // false once the game has proved too large
  bool tries_alpha_beta = true;     // false once play has gone too deep for it
  bool tries_grundy = false;        // the game may have Grundy values, and no cycle has turned up
  bool searches_large_sums = true;  // for their distances; false once one was out of reach
  int whole_solves = 0;
};

}  // namespace zermelo
