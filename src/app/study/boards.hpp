#pragma once

#include "base/shape.hpp"
#include "language/look.hpp"

namespace zermelo {

/// The look's fields as lines of text. `fields` and `values` are all of a position's.
std::vector<std::string> board_lines(const lang::Look& look, const std::vector<Field>& fields,
                                     const std::vector<Datum>& values);

}  // namespace zermelo
