#pragma once

#include <string_view>

#include "language/tree.hpp"

// Python's ways to format text, turned into calls of the library. The trees that go in and out are not yet resolved.
namespace zermelo::lang {

Expr concatenated(std::vector<Expr> pieces, const Location& at);
Expr f_string(std::string_view pattern, const Location& at);
/// `"...".format(...)`.
Expr format_method(Expr call);
/// `format(value, "...")`.
Expr format_function(Expr call);
/// `"..." % values`.
Expr format_operator(Expr operation);

}  // namespace zermelo::lang
