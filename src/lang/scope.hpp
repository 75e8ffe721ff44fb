#pragma once

#include <map>
#include <string>
#include <vector>

#include "lang/program.hpp"

namespace zermelo::lang {

/// The names that one function can see.
class Scope {
 public:
  Scope(const Program& program, Function& function) : program_(program), function_(function) {}

  /// The innermost variable of that name, or a binding of kind None.
  Binding find(const std::string& name) const;
  Binding find_global(const std::string& name) const;
  Binding find_helper(const std::string& name) const;

  /// A variable of the whole function, as Python's are.
  void declare(const std::string& name, const Location& at);
  /// Makes a local that the function already has visible.
  void expose(int local);
  /// A variable that is visible until `close` is called with an earlier `depth`.
  Binding open(const std::string& name, const Location& at);
  std::size_t depth() const { return nested_.size(); }
  void close(std::size_t depth) { nested_.resize(depth); }

  Error unknown_variable(const Expr& name) const;
  Error unknown_function(const Expr& call) const;

 private:
  const Program& program_;
  Function& function_;
  std::map<std::string, int> locals_;
  std::vector<int> nested_;
};

}  // namespace zermelo::lang
