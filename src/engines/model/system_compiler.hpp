#pragma once

#include <string>
#include <vector>

#include "base/budget.hpp"
#include "codegen/native/translate.hpp"

namespace zermelo::compile {

/// The C++ compiler that `CXX` names, else `c++`, `g++` or `clang++`.
class SystemCompiler {
 public:
  /// Throws, saying what to install, if there is none.
  SystemCompiler();

  /// Differs whenever the same source could give a different module.
  std::string identity() const;
  /// Returns the bytes of a shared object. If that fails, the compiler's output goes to `log`, if one is given.
  std::string compile(const emit::Translation& unit, const Budget& budget, const std::function<std::uint64_t()>& room,
                      const std::string& log) const;

 private:
  std::vector<std::string> words_;
};

}  // namespace zermelo::compile
