#pragma once

#include "analysis/numbers/transitions.hpp"

namespace zermelo::analysis {

/// Drops the checks that cannot fail in any position of which `given` holds, and whose fields fit 32 bits.
void remove_checks(ir::Program& program, std::vector<Expr> given);

}  // namespace zermelo::analysis
