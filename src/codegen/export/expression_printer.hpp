#pragma once

#include "codegen/export/unit.hpp"

namespace zermelo::standalone {

/// How tightly C++ binds an expression. Bit operators, and `&&` inside `||`, always get brackets: compilers warn of
/// them.
enum class Binding : std::uint8_t { Conditional, Logic, Compare, Bits, Sum, Product, Unary, Atom };

/// An expression of the IR as one expression of C++.
class ExpressionPrinter {
 public:
  ExpressionPrinter(Unit& unit, const ir::Function& function);

  std::string text(const ir::Expr& expr, Binding least = Binding::Conditional);
  /// As something that can be written to.
  std::string place(const ir::Expr& expr);
  /// A Through or a Steps, as something to loop over that is no list.
  std::string range(const ir::Expr& expr);
  /// A slice's start, stop and step, from the five operands that describe them.
  std::string slice_bounds(std::span<const ir::Expr> five);
  std::string converted(const std::string& code, const ir::Type& from, const ir::Type& to) const;
  /// `call(key)`, for a set or a dict; or `missing`, if the key is a tuple of a length that none of theirs has.
  std::string with_key(const std::string& call, const ir::Expr& key, const ir::Type& keyed, const std::string& missing);
  const std::string& local(int id);

  Names names;
  std::vector<std::string> fields = {};
  std::string turn = "0";
  /// Those that are not the file's variables.
  std::map<int, std::string> params = {};
  /// The call that answers a query, given its turn and its fields. By default, that of the function of its name.
  std::function<std::string(const std::vector<std::string>&)> recurrence = {};

 private:
  struct Printed {
    std::string code;
    Binding binding = Binding::Atom;
  };

  Printed print(const ir::Expr& expr);
  Printed arithmetic(const ir::Expr& expr);
  Printed comparison(const ir::Expr& expr);
  Printed sequence(const ir::Expr& expr);
  Printed of_main(const ir::Expr& expr);
  std::string index(const ir::Expr& expr, const std::string& whole);
  std::string filled(const ir::Expr& expr);
  Printed conversion(const ir::Expr& expr);
  std::vector<std::string> operands(const ir::Expr& expr);

  Unit& unit_;
  const ir::Function& function_;
  std::vector<std::string> locals_;
};

}  // namespace zermelo::standalone
