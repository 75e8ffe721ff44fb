#pragma once

#include <span>

#include "base/embedded.hpp"
#include "language/tree.hpp"

// The built-ins that are written in the rules language, in library/*.rules. A call of one is replaced by its body once
// the types of the arguments are known, so no later pass knows of them. The library's dialect:
//
//   def .get(...)       a method.
//   def _name_more      hidden from users. Errors call it `name`.
//   self                the only parameter that may be changed. It stands for the caller's own variable.
//   key(_)              a parameter that is a function, here of one argument.
//   *items and *        as in Python.
//   x: KIND             the first definition that a call fits is used, and then a C++ built-in of that name.
//                       KIND is a number, or a word from `is_of_kind` in inlining.cpp.
//   assert c, "text"    the text is the whole message of the fault.
//   return              only at the end. A list comprehension there must not fault, since it may never be built.
namespace zermelo::lang {

std::span<const EmbeddedFile> library_files();

/// The parsed definitions that a call may mean, in order.
const std::vector<Function>& library_overloads(const Expr& call);
bool library_reads_or_prints(const Expr& call);

/// How Python's function differs from the library's, which always gives a whole new value.
struct PythonResult {
  InPython kind = InPython::Same;
  bool reads_late = false;  // it looks at its arguments only as its result is read
};
PythonResult python_result_of(const Expr& call);

/// Those that users can call; a method's starts with a dot.
std::vector<std::string> library_names();

}  // namespace zermelo::lang
