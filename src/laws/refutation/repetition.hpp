#pragma once

#include "laws/refutation/attack.hpp"

namespace zermelo::guess {

struct Repetition {
  bool is_seen = true;
  std::optional<Refutation> refutation = {};  // of the law, on the way
};

/// Whether the tests have seen each of a law's remainders by a constant come round twice, where that decides its value.
Repetition test_repetition(SweepRunner& runner, Attack& attack, const Solved& sweep, Law& law, Domain& domain);

}  // namespace zermelo::guess
