#pragma once

#include <cstdint>

#include "base/runtime/faults.hpp"
#include "language/source.hpp"

// The wording of run-time faults, shared by the evaluator and generated code.
namespace zermelo::lang {

/// {0} and {1} are the fault's numbers. {2} is the first as a letter, and {3} as a count of values.
const char* fault_pattern(zr::Fault fault);
Error fault_at(const Location& at, zr::Fault fault, std::int64_t a = 0, std::int64_t b = 0);
Error unset_variable(const Location& at, const std::string& name);
Error failed_assertion(const Location& at, const std::string& message);

}  // namespace zermelo::lang
