#pragma once

#include <variant>

#include "engines/solver.hpp"

namespace zermelo {

/// One kind of value of a position, as it is shown. An outcome, a canonical form and an infinite margin are text.
/// A loopy value's temperature is nothing.
using Reading = std::variant<std::int64_t, std::string, cgt::Genus, cgt::SmithValue, cgt::MisereValue, std::monostate>;

/// Unless it `is_whole`, a long canonical form is cut short.
Reading reading_of(Solver& solver, Query query, const Position& position, bool is_whole);
std::string reading_text(const Reading& reading);

}  // namespace zermelo
