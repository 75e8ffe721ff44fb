#pragma once

#include "ir/program.hpp"

namespace zermelo::standalone {

/// Makes a function fit to be read: without what has no effect, with a temporary that is used once in that one place,
/// and with each variable declared where it gets its value.
ir::Function tidied(ir::Function function);

/// Whether it may fault, read, print or empty a variable; and whether its own operation may, its operands aside.
bool has_effects(const ir::Expr& expr);
bool has_own_effect(const ir::Expr& expr);

}  // namespace zermelo::standalone
