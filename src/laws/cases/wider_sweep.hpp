#pragma once

#include "language/fragments.hpp"

namespace zermelo::guess {

/// The sweep with its ranges stretched: each alone, and then all together by more and more. A range that ends at
/// another name is left alone, since it states a constraint.
std::vector<lang::Sweep> wider_sweeps(lang::Sweep sweep);

}  // namespace zermelo::guess
