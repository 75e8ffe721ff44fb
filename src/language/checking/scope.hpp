#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/checking/captures.hpp"

namespace zermelo::lang {

/// The names that one function can see.
class Scope {
 public:
  /// A nested helper has an `outer` scope, and notes in `captures` the variables that it takes from there.
  Scope(const Program& program, Function& function, const Scope* outer = nullptr, Captures* captures = nullptr)
      : program_(program), function_(function), outer_(outer), captures_(captures) {}

  /// The innermost variable of that name, or a binding of kind None. It passes over the functions around this one.
  Binding find(const std::string& name) const;
  /// The same, but captures a variable of those.
  Binding find_or_capture(const std::string& name);
  bool is_variable(const std::string& name) const;
  Binding find_global(const std::string& name) const;
  Binding find_helper(const std::string& name) const;

  /// A variable of the whole function, as Python's are.
  void declare(const std::string& name, const Location& at);
  /// As `nonlocal` does. Says whether there is such a variable.
  bool declare_nonlocal(const std::string& name);
  void declare_helper(int helper);
  /// Makes a local that the function already has visible.
  void expose(int local);
  /// A variable that is visible until `close` is called with an earlier `depth`.
  Binding open(const std::string& name, const Location& at);
  std::size_t depth() const { return nested_.size(); }
  void close(std::size_t depth) { nested_.resize(depth); }

  Error unknown_variable(const Expr& name) const;
  void check_not_declared_later(const Expr& call) const;
  Error unknown_function(const Expr& call) const;

 private:
  Binding find_own(const std::string& name) const;
  std::optional<OuterVariable> find_outer(const std::string& name) const;

  const Program& program_;
  Function& function_;
  const Scope* outer_;
  Captures* captures_;
  std::map<std::string, int> helpers_;
  std::map<std::string, int> locals_;
  std::vector<int> nested_;
};

Error not_a_value(const Expr& function);
Error declared_twice(const std::string& name, const Location& at, int first_line);

}  // namespace zermelo::lang
