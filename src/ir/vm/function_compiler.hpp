#pragma once

#include <array>

#include "ir/vm/assembler.hpp"

namespace zermelo::vm {

/// Turns one function of the IR into a routine. Each expression leaves its value in a register, and registers are taken
/// and given back as on a stack: a statement's when it ends, and a variable's when its block does.
class FunctionCompiler {
 public:
  FunctionCompiler(Assembler& out, const ir::Function& function, std::optional<int> move)
      : out_(out), program_(out.program()), function_(function), move_(move), locals_(function.variables.size()) {}

  /// If it `takes_state`, its parameters are the turn and the fields.
  Routine compile(bool takes_state, u32 start) &&;

 private:
  using Expr = ir::Expr;
  using Stmt = ir::Stmt;
  using Type = ir::Type;
  using Exprs = std::span<const Expr>;

  enum class Sort : zr::u8 { Number, Borrowed, Owned };
  /// What the register holds, if the IR sees a list there.
  enum class View : zr::u8 { Itself, Items, Pairs };

  struct Operand {
    u32 at = 0;
    Sort sort = Sort::Number;
    Type type = {};
    View view = View::Itself;
    /// Nothing reads it again, so whoever keeps the value should end up with the only share. That is `at`, or a member
    /// of the tuple in `holder`.
    bool is_spent = false;
    std::optional<std::pair<u32, u32>> holder = {};
  };

  // registers.cpp
  bool is_wide() const { return out_.mode() == Mode::Law; }
  bool is_number(const Type& type) const { return type.is_scalar() && !is_wide(); }
  Operand take(Sort sort, const Type& type);
  Operand take_owned(const Type& type) { return take(is_number(type) ? Sort::Number : Sort::Owned, type); }
  Operand take_borrowed(const Type& type) { return take(is_number(type) ? Sort::Number : Sort::Borrowed, type); }
  void give_back(std::size_t kept);
  Operand constant(std::int64_t number, const Type& type = ir::kInt);
  /// Emits an instruction whose A is a new register.
  Operand owned(const Type& type, Code code, u32 b = 0, u32 c = 0, u32 d = 0);
  Operand borrowed(const Type& type, Code code, u32 b = 0, u32 c = 0, u32 d = 0);
  Operand counted(const Type& type, Code code, u32 b = 0, u32 c = 0, u32 d = 0);
  /// After its value has been shared.
  void release(const Operand& operand);
  void store(const Operand& target, const Operand& value);
  Operand kept(const Operand& value);
  u32 list_of(const std::vector<Operand>& operands);

  // compile_expressions.cpp
  /// It may be a view.
  Operand viewed(const Expr& expr);
  Operand value(const Expr& expr);
  Operand value_as(const Expr& expr, const Type& type);
  /// Any sequence as a plain list or text.
  Operand listed(const Expr& expr);
  Operand number(const Expr& expr);
  std::vector<Operand> values(Exprs exprs);
  Operand local(const Expr& expr);
  Operand primitive(const Expr& expr);
  Operand wide(const Expr& expr);
  Operand item(const Operand& sequence, const Operand& index, const Type& type, u32 site);
  Operand member(const Expr& expr);
  Operand made(const Expr& expr);
  Operand chosen(const Expr& expr);
  Operand call(u32 routine, const Type& result, const std::vector<Operand>& arguments);
  Operand helper_call(const Expr& expr);
  void jump(bool when, const Expr& condition, u32 label);
  void jump_by_comparison(bool when, const Expr& comparison, u32 label);

  // compile_globals.cpp
  u32 refresh(const Expr& global);
  u32 refresh(const ir::Variable& kept);
  void unless_fresh(u32 global, const std::function<Operand()>& work_out);
  Operand exchange(Site site, const std::vector<Operand>& given, const Type& reply);
  Operand announce(const Expr& expr);
  Operand host_call(const Expr& expr);

  // compile_statements.cpp
  void block(const ir::Block& body);
  void statement(const Stmt& stmt);
  void binding(const Stmt& stmt);
  void write(const Expr& place, bool is_whole, const std::function<void()>& change);
  void assignment(const Stmt& stmt);
  void edit(const Stmt& stmt);
  void check(const Stmt& stmt);
  void branch(const Stmt& stmt);
  void loop(const Stmt& stmt, Instruction next, const std::function<void(u32)>& start_pass = {});
  void range_loop(const Stmt& stmt);
  void item_loop(const Stmt& stmt);
  void choice_loop(const Stmt& stmt);
  void trace(Site site, Exprs variables);
  void trace_header(const ir::Block& body);
  void attempt(const Stmt& stmt);
  void settle(const Stmt& stmt);
  void emit_move(const Stmt& stmt);

  Assembler& out_;
  const ir::Program& program_;
  const ir::Function& function_;
  std::optional<int> move_;
  Routine routine_;
  std::vector<Operand> locals_;
  std::vector<Operand> state_;  // the turn and the fields, unless they are globals
  std::map<int, u32> labels_;
  int loops_ = 0;  // around this point

  std::map<std::int64_t, u32> constants_;
  std::vector<std::pair<Sort, u32>> taken_;
  std::array<std::vector<u32>, 3> free_;  // by Sort
  std::optional<u32> last_number_;        // a temporary that only the last instruction has written
};

}  // namespace zermelo::vm
