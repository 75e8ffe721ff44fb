#pragma once

#include <map>

#include "language/program.hpp"

namespace zermelo::lang {

struct OuterVariable {
  const Function* owner;
  int local;

  bool operator==(const OuterVariable& other) const = default;
};

/// The helpers that are nested in one function, and the variables that they take from the functions around them.
class Captures {
 public:
  explicit Captures(Function& outermost) : functions_{&outermost} {}

  void add_helper(Function& helper) { functions_.push_back(&helper); }
  /// The outermost first.
  const std::vector<Function*>& functions() const { return functions_; }
  /// The local that stands for a variable in `user`, which is made if need be.
  int local_for(Function& user, const OuterVariable& variable);

  /// Once all are resolved, makes each captured variable a parameter, and gives it to every call.
  void pass_as_arguments(const Program& program);

 private:
  struct Capture {
    OuterVariable variable;
    int local;
  };

  std::vector<Capture> captures_of(const Program& program, const Expr& call);
  void make_parameters(Function& helper);

  std::vector<Function*> functions_;
  std::map<const Function*, std::vector<Capture>> captures_;
};

}  // namespace zermelo::lang
