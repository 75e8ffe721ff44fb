#pragma once

#include <span>

#include "ir/program.hpp"

namespace zermelo::standalone {

/// Marks the arithmetic and the indices that cannot fault. The function sees a position whose `fields` are within their
/// types; with none, nothing is known of it.
void drop_needless_checks(ir::Function& function, std::span<const ir::Field> fields);

/// Marks every sum, difference and product as one that needs no check.
void drop_overflow_checks(ir::Function& function);

}  // namespace zermelo::standalone
