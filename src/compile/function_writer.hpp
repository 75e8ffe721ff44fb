#pragma once

#include <functional>

#include "compile/key_writer.hpp"

namespace zermelo::compile {

/// The result of an expression. The statements that compute it have been written, so `code` has no effects of its
/// own and may be repeated. A list or text may be any sequence of the runtime, not only its type's own class.
struct Operand {
  std::string code;
  lang::Type type;
  bool movable = false;               // a temporary of exactly its type, which nothing else uses
  std::vector<Operand> members = {};  // instead of `code`, for a tuple that a loop unpacks at once
};

/// Translates one function. Each step of an expression becomes a statement, which keeps Python's order of evaluation.
/// The write_*.cpp files each hold one part of it.
class FunctionWriter {
 public:
  FunctionWriter(ModuleContext& module, const lang::Function& function);

  std::string signature();
  std::string definition();

 private:
  using Expr = lang::Expr;
  using Stmt = lang::Stmt;
  using Type = lang::Type;
  using Body = std::function<void(const Operand&)>;

  struct Iteration {
    bool copy = false;      // the body may change what the sequence reads
    bool fuse = false;      // every element will be used, so a list comprehension need not be built
    bool distinct = false;  // skip a bag's repeats
    bool unpack = false;    // the body can take `members`
    bool unroll = false;
  };
  /// A variable and the indices into it, already evaluated.
  struct Place {
    const Expr* root = nullptr;
    std::string variable;
    std::vector<std::pair<const Expr*, std::string>> steps;

    const Type& type() const { return (steps.empty() ? root : steps.back().first)->type; }
  };
  struct LoopLabels {
    std::string next;
    std::string done;
  };

  // write_functions.cpp
  void declare_locals();
  void move_header(std::size_t first);
  void state_changing_body();
  void finish_state_change(const lang::Location& at);
  void split(const Stmt& stmt);
  void with_edge(const std::function<void()>& write_keys);
  std::string next_turn() const;
  std::vector<Operand> fields_of_part(const Operand& part);
  std::string fitted_field(std::size_t field, const Operand& value);
  std::string pack_fields(const std::string& sink, const std::string& turn, const std::vector<Operand>& values,
                          const lang::Location& at);

  // write_statements.cpp
  void block(const std::vector<Stmt>& body);
  void statement(const Stmt& stmt);
  void loop(const Stmt& stmt);
  void for_loop(const Stmt& stmt, const std::function<void()>& body);
  void assignment(const Stmt& stmt);
  void update(const Stmt& stmt);
  void assertion(const Stmt& stmt);
  void returned(const Stmt& stmt);

  // write_places.cpp
  void bind(const Expr& target, const Operand& value, bool by_loop);
  std::vector<Operand> unpacked(const Expr& pattern, const Operand& value);
  void assign_variable(const Expr& name, const Operand& value);
  bool is_alias(std::size_t local) const;
  Place place_of(const Expr& expr);
  std::string path(std::string code, const Place& place);
  Operand read(const Place& place);
  void write(const Place& place, const Operand& value);
  void change(const Place& place, const std::function<void(const std::string&)>& edit);
  Operand change_list(const Expr& call);

  // write_expressions.cpp
  Operand value(const Expr& expr);
  Operand strict(const Expr& expr);
  std::vector<Operand> operands(const Expr& expr, std::size_t first = 0);
  std::string condition(const Expr& expr) { return truth(value(expr)); }
  Operand variable(const Expr& name);
  Operand list_literal(const Expr& expr);
  Operand binary(lang::Op op, const Operand& left, const Operand& right, const Type& type, const lang::Location& at);
  Operand concatenation(const Expr& expr);
  Operand logical(const Expr& expr);
  Operand conditional(const Expr& expr);
  void comparison(const Expr& chain, std::size_t link, Operand left, const std::string& result);
  std::string compared(lang::Op op, const Operand& left, const Operand& right);
  std::string slice_arguments(const Expr& slice, const std::vector<Operand>& parts, bool with_step);
  Operand helper_call(const Expr& call);

  // write_operands.cpp
  static std::string truth(const Operand& operand);
  std::string cpp(const Type& type) const { return module_.cpp_type(type); }
  std::size_t site(const Expr& expr) { return module_.site_at(expr.at); }
  Operand temporary(const Type& type, const std::string& initializer);
  Operand viewed(const Type& type, const std::string& initializer);
  std::string owned(const Operand& operand, const Type& type) const;
  Operand held(const Operand& operand);
  Operand coerced(const Operand& operand, const Type& type);
  Operand as_sequence(const Operand& operand);
  Operand as_list(const Operand& operand, const Type& element);
  Operand element(const Operand& sequence, const std::string& index);
  Operand tuple(const std::vector<Operand>& members, const Type& type);

  // write_loops.cpp
  void for_each(const Expr& sequence, Iteration how, const Body& body);
  void for_each_element(const Operand& sequence, const Expr& source, Iteration how, const Body& body);
  void for_each_tuple(const Expr& call, Iteration how, const Body& body);
  void for_each_choice(const Expr& call, const Body& body);
  void counted_loop(const std::string& count, std::optional<std::int64_t> known, bool unroll,
                    const std::function<void(const std::string&)>& body);
  void clauses(const std::vector<Expr>& list, std::size_t first, const std::function<void()>& body);
  std::string progression(const Expr& range);
  Operand collected(const Expr& sequence);

  // write_builtins.cpp
  Operand builtin(const Expr& call);
  Operand fold(const Expr& call);
  Operand extreme(const Expr& call);
  Operand on_list(const Expr& call, const std::vector<Operand>& arguments);
  Operand on_grid(const Expr& call, const std::vector<Operand>& arguments);

  // write_main.cpp
  Operand input(const Expr& call);
  void print(const Expr& call);
  void append_printed(const std::string& text, const Operand& value, const lang::Location& at);
  Operand query(const Expr& call);
  Operand attribute(const Expr& expr);

  ModuleContext& module_;
  const lang::Program& program_;
  const lang::Function& function_;
  Code code_;
  KeyWriter keys_;
  std::vector<std::string> locals_;
  std::vector<std::string> fields_;  // "fN" until a move first writes the field, then "wN"
  std::vector<LoopLabels> loops_;
  std::string skip_label_;
  bool in_header_ = false;
  std::int64_t unpolled_ = 1;  // the most passes through this point between two looks at the stop flag
  std::int64_t unrolled_ = 1;
};

bool is_range(const lang::Expr& expr);
bool changes_a_list(const lang::Expr& expr);

}  // namespace zermelo::compile
