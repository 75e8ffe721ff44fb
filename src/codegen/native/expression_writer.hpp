#pragma once

#include "codegen/native/key_writer.hpp"

namespace zermelo::emit {

/// The result of an expression. The statements that compute it have been written, so `code` has no effects of its
/// own and may be repeated. A list or text may be any sequence of the runtime, not only its type's own class.
struct Operand {
  std::string code;
  lang::Type type;
  bool movable = false;  // of exactly its type, and nothing else uses it
};

/// Writes the expressions of one function. Each operation becomes a C++ statement, which keeps their order.
class ExpressionWriter {
 public:
  ExpressionWriter(ModuleContext& module, Code& code, const ir::Function& function);

  Operand value(const ir::Expr& expr);
  std::vector<Operand> values(std::span<const ir::Expr> exprs);
  Operand temporary(const lang::Type& type, const std::string& initializer);
  /// Names a value without copying its items.
  Operand viewed(const lang::Type& type, const std::string& initializer);
  /// An expression that gives a value of exactly `type`, and may use up the operand.
  std::string owned(const Operand& operand, const lang::Type& type) const;
  std::string owned(const Operand& operand) const { return owned(operand, operand.type); }
  /// The same value, safe from later writes to any variable.
  Operand held(const Operand& operand);

  std::vector<Operand> locals;
  std::vector<std::string> fields;  // "fN" until a move first writes the field, then "wN"

 private:
  Operand operation(const ir::Expr& expr);
  Operand param(const ir::Expr& expr);
  Operand lazy_const(const ir::Expr& expr);
  Operand short_circuit(const ir::Expr& expr);
  Operand select(const ir::Expr& expr);
  Operand list(const ir::Expr& expr);
  Operand call(const ir::Expr& expr);
  Operand host_call(const ir::Expr& expr);

  ModuleContext& module_;
  Code& code_;
  const ir::Function& function_;
};

/// "a, b, c".
std::string codes_of(std::span<const Operand> operands);

}  // namespace zermelo::emit
