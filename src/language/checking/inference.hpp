#pragma once

#include "language/program.hpp"

namespace zermelo::lang {

/// Types one function, and the helper versions that it needs, to a fixed point. Each is left with its `errors`.
void infer_types(Program& program, Function& function);

void expect_number(const Expr& expr);
void expect_condition(const Expr& expr);
Error type_too_large(const Location& at);
/// "expected WANTED, but this is ...".
Error wrong_type(const Expr& expr, const std::string& wanted);
/// The element type of something that a loop can run over.
Type expect_sequence(const Expr& expr);
/// Refuses a type whose values have no order, and so cannot be sorted, searched for or hashed.
void expect_ordered(const Type& type, const Location& at);
/// The same where the order itself matters, and not only equality.
void expect_sortable(const Type& type, const Location& at);
/// The type that holds both; `what` names the two in the error.
Type expect_joinable(const Type& a, const Type& b, const Location& at, const char* what);

/// One pass over one function. Its files type statements, expressions, operators, built-ins and values.
class Inference {
 public:
  Inference(Program& program, Function& function, bool& changed)
      : program_(program), function_(function), changed_(changed) {}

  void run();

 private:
  void block(std::vector<Stmt>& body);
  void statement(Stmt& stmt);
  void own_expressions(Stmt& stmt);
  void attempt(const std::function<void()>& work);
  void note_written_parameters();
  void update(Stmt& stmt);
  void returned(Stmt& stmt);
  void clauses(std::vector<Expr>& list, std::size_t first);
  void assign(Expr& target, const Type& type);
  void unpack(Expr& pattern, const Type& type);
  void widen(const Expr& place, const Type& type);
  void widen_variable(const Expr& name, const Type& type);
  void expect_part(const Type& type, const Location& at) const;
  void expect_field(const Type& type, const Global& field, const Location& at) const;

  /// Like `expression`, but refuses a call that gives nothing.
  const Type& value(Expr& expr);
  const Type& expression(Expr& expr);
  void print_each_branch(Expr& printed);
  Type strict(Expr& expr);
  Type variable(const Expr& name) const;
  bool inline_call(Expr& call);
  Type index(Expr& expr);
  Type lookup(Expr& expr);
  Type attribute(Expr& expr) const;
  Type helper_call(Expr& call);
  int version_for(const Expr& call);
  /// Replaces an operator on dicts with the library's function for it, if there is one.
  bool inline_operator(Expr& expr);
  bool inline_update(Stmt& stmt);
  static bool inline_value_operator(Expr& expr);
  static bool inline_value_update(Stmt& stmt);
  static Type value_builtin(const Expr& call);
  static Type binary(Op op, const Expr& left, const Expr& right, const Location& at);
  static void comparison(Op op, const Expr& left, const Expr& right, const Location& at);

  Type builtin(Expr& call);
  Type changing_method(Expr& call);
  Type keyed_method(const Expr& call);
  Type query(const Expr& call) const;

  Program& program_;
  Function& function_;
  bool& changed_;
};

}  // namespace zermelo::lang
