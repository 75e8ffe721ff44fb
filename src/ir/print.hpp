#pragma once

#include "ir/program.hpp"

namespace zermelo::ir {

/// The IR as text. A temporary is written %1, and an operation that is proved not to fault has a `!`.
std::string text_of(const Program& program);
std::string text_of(const Program& program, const Function& function);
std::string text_of(const Program& program, const Function& function, const Expr& expr);
/// For an expression with no Local in it.
inline std::string text_of(const Program& program, const Expr& expr) { return text_of(program, {}, expr); }

}  // namespace zermelo::ir
