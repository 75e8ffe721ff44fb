#pragma once

#include <optional>
#include <set>
#include <vector>

#include "emit/layout.hpp"
#include "lang/evaluator.hpp"
#include "lower/lower.hpp"

namespace zermelo::compile {

using emit::Storage;

/// What is known when the rules are compiled.
struct Constants {
  lower::Known known;
  emit::Layout layout;
  bool with_main = false;
};

std::set<int> params_that_main_writes(const lang::Program& program);
/// The params, other than those `given`, whose defaults `main` can change.
std::set<int> followers_of_defaults(const lang::Program& program, const std::set<int>& given);

/// `evaluator` holds the params. `varying` are those that a sweep will write; those that `main` writes are added.
Constants find_constants(const lang::Program& program, lang::Evaluator& evaluator, std::set<int> varying);

}  // namespace zermelo::compile
