#pragma once

#include "codegen/native/expression_writer.hpp"

namespace zermelo::emit {

/// Writes the statements that change a variable, whatever form it is stored in.
class PlaceWriter {
 public:
  PlaceWriter(ModuleContext& module, Code& code, ExpressionWriter& expressions)
      : module_(module), code_(code), expressions_(expressions) {}

  void assign(const ir::Expr& place, const Operand& value);
  void edit(const ir::Stmt& stmt);

 private:
  bool is_follower(const ir::Expr& place) const;
  std::string offset(const ir::Expr& index, const std::string& sequence);
  std::string path(const ir::Expr& place, const std::string& root);
  void change(const ir::Expr& place, const std::function<void(const std::string&)>& edit);

  ModuleContext& module_;
  Code& code_;
  ExpressionWriter& expressions_;
};

}  // namespace zermelo::emit
