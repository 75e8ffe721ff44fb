#pragma once

#include <string>
#include <vector>

#include "codegen/native/layout.hpp"
#include "ir/program.hpp"
#include "ir/vm/site.hpp"
#include "language/program.hpp"

namespace zermelo::emit {

struct Translation {
  std::string source;  // a whole translation unit, which exports `zermelo_module`
  std::vector<vm::Site> sites;
  bool vectorises = false;  // it has loops that repay the compiler's most thorough level
};

/// The module that writes out moves, and runs `main`. `program` was lowered from `source`.
Translation translate(const lang::Program& source, const ir::Program& program, const Layout& layout);

/// The headers of src/runtime as one text. The build embeds them.
std::string_view runtime_source();
/// Those that only kernels need.
std::string_view kernel_source();
/// Those that only alpha-beta needs.
std::string_view search_source();

}  // namespace zermelo::emit
