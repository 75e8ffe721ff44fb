#pragma once

#include <string>
#include <vector>

#include "language/source.hpp"

namespace zermelo::lang {

/// Whether a take-and-break code is more than octal: it has a digit from 8 to F, or a repeating tail as in "0.[3]".
bool is_beyond_octal(std::string_view code);

/// Digit k says what may be left of a heap when k counters are taken from it: bit 0 stands for no heap, and bits 1 to 3
/// for that many.
struct HeapCode {
  std::vector<std::size_t> digits;
  std::size_t tail = 0;  // the first of the digits that repeat, if any do
};

/// A fault in it is an error at `at`.
HeapCode read_heap_code(std::string_view code, const Location& at);
/// The rules that such a code is shorthand for.
std::string rules_of_code(const HeapCode& code);

}  // namespace zermelo::lang
