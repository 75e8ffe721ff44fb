#pragma once

#include "laws/cases/domain.hpp"

namespace zermelo::guess {

/// Whether play from a domain is proved never to take this way of the MarkedRules. It may miss a proof, but never
/// invents one.
bool is_impossible(SweepRunner& runner, const Domain& domain, std::size_t way);

}  // namespace zermelo::guess
