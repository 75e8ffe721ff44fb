#pragma once

#include "language/tree.hpp"

// `and` and `or` give one of their operands, as in Python.
namespace zermelo::lang {

/// The type that holds either operand. If there is none it is bool, and only the truth of the result may be used.
Type type_of_logic(const Expr& logic);

/// The part of the left operand that is the result if the right one is skipped: `b` in `a and b or c`.
const Expr& kept_operand(const Expr& logic);

/// In a typed function, makes each `and` and `or` whose value is used a conditional, so that those left give bools.
/// `is_condition` says that only the truth of the function's result is used.
void rewrite_logic(Function& function, bool is_condition);

}  // namespace zermelo::lang
