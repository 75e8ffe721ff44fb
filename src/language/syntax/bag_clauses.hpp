#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Marks the clauses of a typed header that run over something declared as a bag: a field, a param or a piece of one.
void mark_bag_clauses(const Program& program, std::vector<Expr>& header);

}  // namespace zermelo::lang
