#include "language/checking/quick_input.hpp"

#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

bool calls_library(const Expr& expr, std::string_view name, std::size_t operands) {
  return expr.binding.is(Binding::Kind::Library) && expr.text == name && expr.operands.size() == operands;
}

bool is_int_of(const Expr& expr, const Expr& name) {
  return expr.calls(Builtin::Int) && expr.operands.size() == 1 && name.is(Expr::Kind::Name) &&
         expr[0].binding == name.binding;
}

std::optional<Expr> numbers_in(const Expr& text) {
  if (calls_library(text, "strip", 1) || calls_library(text, "rstrip", 1) || calls_library(text, "decode", 1))
    return numbers_in(text[0]);
  if (calls_library(text, "input", 0)) return builtin_node(Builtin::ReadLineNumbers, text.at, {});
  if (calls_library(text, "_readline", 0)) return builtin_node(Builtin::ReadAnyNumbers, text.at, {});
  if (calls_library(text, "_read", 0)) return library_node("_read_numbers", text.at, {});
  return std::nullopt;
}

std::optional<Expr> numbers_of(const Expr& words) {
  return calls_library(words, "split", 1) ? numbers_in(words[0]) : std::nullopt;
}

}  // namespace

std::optional<Expr> as_quick_input(const Expr& expr) {
  if (calls_library(expr, "map", 2) && expr[0].is(Expr::Kind::Lambda) && is_int_of(expr[0][0], expr[0][1]))
    return numbers_of(expr[1]);
  if (expr.is(Expr::Kind::Comprehension) && expr.operands.size() == 2 && is_int_of(expr[0], expr[1][0]))
    return numbers_of(expr[1][1]);
  std::optional<Expr> numbers =
      expr.calls(Builtin::Int) && expr.operands.size() == 1 ? numbers_in(expr[0]) : std::nullopt;
  return numbers ? std::optional(library_node("_int_of_line", expr.at, listed(std::move(*numbers)))) : std::nullopt;
}

}  // namespace zermelo::lang
