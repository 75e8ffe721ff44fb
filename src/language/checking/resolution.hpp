#pragma once

#include "language/checking/scope.hpp"

namespace zermelo::lang {

/// Binds the names of one function, and rewrites Python's conveniences in it that need no types. What has an error
/// becomes Invalid. Its three files take statements, expressions and calls.
class Resolution {
 public:
  Resolution(Program& program, Function& function, Captures& captures, const Scope* outer = nullptr)
      : program_(program), function_(function), captures_(captures), scope_(program, function, outer, &captures) {}

  void run();

 private:
  bool is_library() const { return function_.role == Function::Role::Library; }
  bool changes_state() const {
    return function_.role == Function::Role::Move || function_.role == Function::Role::Symmetry;
  }
  bool shadows_global(const std::string& name) const { return !scope_.find_global(name).is(Binding::Kind::None); }

  void check_move_variables(const Expr& clause);
  void declare_names(const Stmt& stmt);
  void declare_target(const Stmt& stmt, const Expr& name);
  void block(std::vector<Stmt>& body);
  void statement(Stmt& stmt);
  void own_expressions(Stmt& stmt);
  void replace_special_call(Stmt& stmt);
  void check_placement(const Stmt& stmt) const;
  void target(Expr& expr, bool of_loop);
  void bind_scoped(Expr& target, bool protect_state, bool is_in_block = false);

  void clauses(std::vector<Expr>& list, std::size_t first, bool protect_state);
  void expression(Expr& expr);
  void checked_expression(Expr& expr);
  /// Under `endless favours`, makes arithmetic on an infinite margin a fault.
  void refuse_infinity(Expr& operand, const char* check = "$_finite") const;
  void lambda(Expr& expr);
  void name(Expr& expr);
  void ask_about_this_point(Expr& expr) const;
  /// Makes what is reached through a module or an import a Name or a Call of the library's own name for it.
  bool follow_import(Expr& expr) const;

  void call(Expr& expr);
  void helper_call(Expr& expr);
  void builtin_call(Expr& expr, bool may_be_hidden);
  void function_argument(Expr& expr, int arity);
  void spread_arguments(Expr& expr, std::size_t count);

  Program& program_;
  Function& function_;
  Captures& captures_;
  Scope scope_;
  std::set<int> written_;                      // locals that the text so far has given a value
  std::map<std::string, int> hidden_by_loop_;  // the globals that a `for` has shadowed so far, with its line
  int loops_ = 0;
};

}  // namespace zermelo::lang
