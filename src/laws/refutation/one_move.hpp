#pragma once

#include "laws/cases/domain.hpp"
#include "laws/law.hpp"

namespace zermelo::guess {

struct OneMoveTest {
  enum class Result : std::uint8_t {
    Holds,
    HoldsSoFar,  // some moves leave the domain
    Fails,       // the law is false at the point, or one move on
    Undefined,   // the law has no value at the point
    NotTried,    // the rules refuse the point, or this kind of value does not follow from the moves'
    TooManyMoves,
  };

  Result result = Result::NotTried;
  std::size_t moves = 0;
};

/// Whether the law's value at a whole point is the one that follows from its values after each move. That needs no
/// solving, so the point may be of any size.
OneMoveTest test_one_move(SweepRunner& runner, Law& law, Domain& domain, const Point& point);

}  // namespace zermelo::guess
