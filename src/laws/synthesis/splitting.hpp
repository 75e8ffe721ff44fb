#pragma once

#include "laws/synthesis/search.hpp"

namespace zermelo::laws {

/// Divides the table by a simple test, and seeks a law for each side by itself, with features of its own.
Findings find_laws_by_cases(const ValueTable& table, const SearchOptions& options, Budget& budget);

}  // namespace zermelo::laws
