#pragma once

#include "codegen/native/bit_layout.hpp"

namespace zermelo::emit {

/// The struct `Found`, which codegen/runtime/bitboard_rules.hpp takes. Throws Unsupported if the moves are so unlike
/// one another that the rules' own code would be quicker.
std::string bitboard_source(const symbolic::Bitboards& rules,
                            const std::vector<symbolic::Bitboards::Permutation>& symmetries);

}  // namespace zermelo::emit
