#pragma once

#include <optional>
#include <set>
#include <vector>

#include "codegen/native/layout.hpp"
#include "ir/lowering/lower.hpp"
#include "ir/vm/evaluator.hpp"

namespace zermelo::compile {

using emit::Storage;

/// What is known when the rules are compiled.
struct Constants {
  lower::Known known;
  emit::Layout layout;
  bool with_main = false;
};

/// The params, other than those `given`, whose defaults `main` can change.
std::set<int> followers_of_defaults(const lang::Program& program, const std::set<int>& given);

/// `evaluator` holds the params. `varying` are those that a sweep will write; those that `main` writes are added,
/// and those that are `fixed` taken away.
Constants find_constants(const lang::Program& program, vm::Evaluator& evaluator, std::set<int> varying,
                         const std::set<int>& fixed = {});

}  // namespace zermelo::compile
