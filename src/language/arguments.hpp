#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

/// Which of a call's operands each of a function's parameters gets: none if it takes its default.
struct Match {
  std::vector<std::vector<std::size_t>> operands;
  std::optional<Error> error = {};
};

Match match_arguments(const Expr& call, const Function& callee);
/// Throws unless a built-in can be called so.
void check_arguments(const Expr& call, const Signature& signature);

/// What errors call the function.
std::string shown_name(const Expr& call);
bool has_star(const Expr& expr);

}  // namespace zermelo::lang
