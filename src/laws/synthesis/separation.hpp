#pragma once

#include "laws/synthesis/sample.hpp"

namespace zermelo::laws {

/// If a number is the sum, the product, the XOR, the least or the greatest of two functions that share no variable:
/// formulas for it, from those that `fit` gives for each.
std::vector<Formula> fit_separately(const Evidence& evidence,
                                    const std::function<std::vector<Formula>(const Evidence&)>& fit);

}  // namespace zermelo::laws
