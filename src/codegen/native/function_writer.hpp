#pragma once

#include "codegen/native/module_context.hpp"

namespace zermelo::emit {

struct WriterOptions {
  /// The number of the move, if the visitor is to be told of each try: see base/runtime/expand.hpp.
  std::optional<int> traced_move = {};
  /// Keeps the stop flag out of innermost loops, so that they can be vectorised.
  bool vectorises = false;
};

/// The C++ for a function of the IR, under the heading `signature`.
std::string function_text(ModuleContext& module, const ir::Function& function, const std::string& signature,
                          const WriterOptions& options = {});

std::string helper_signature(ModuleContext& module, int helper);

}  // namespace zermelo::emit
