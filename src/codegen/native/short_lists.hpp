#pragma once

#include "codegen/native/module_context.hpp"

// Lists of numbers, or of tuples of numbers, that are known to be short. They live on the stack: one that is written
// out as a zr::Few, and one that a bounded number of appends fill as a zr::AtMost. Each function gives such a C++ type,
// or nothing if the list needs the heap.
namespace zermelo::emit {

std::optional<std::string> short_type_of_written(const ModuleContext& module, const ir::Expr& list);
std::optional<std::string> short_type_of_variable(const ModuleContext& module, const ir::Function& function,
                                                  int variable);
std::optional<std::string> short_type_of_result(const ModuleContext& module, const ir::Function& helper);

}  // namespace zermelo::emit
