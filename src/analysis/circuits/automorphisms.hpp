#pragma once

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::symbolic {

/// For a board that is no grid. Shows `take` permutations of the bits that look like symmetries, a few dozen at most,
/// until they generate the board's group. It says whether it has proved one, and will use it.
void suggest_symmetries(const Bitboards& rules, Budget& budget,
                        const std::function<bool(const Bitboards::Permutation&)>& take);

}  // namespace zermelo::symbolic
