#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "language/arguments.hpp"
#include "language/checking/resolution.hpp"
#include "language/formats.hpp"
#include "language/library.hpp"
#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

std::size_t star_count(const Expr& call) {
  return static_cast<std::size_t>(std::ranges::count(call.operands, Expr::Kind::Star, &Expr::kind));
}

bool has_default(const Parameter& parameter) { return parameter.fallback.has_value(); }

/// Of the errors that the definitions give, the one from a definition that knows the call's keywords.
std::optional<Error> closest_error(const Expr& call, const std::vector<Function>& overloads, const Signature* builtin) {
  const auto knows_keywords = [&](const Function& overload) {
    return std::ranges::all_of(call.operands, [&](const Expr& argument) {
      return argument.keyword.empty() || std::ranges::count(overload.locals, argument.keyword, &Local::name) > 0;
    });
  };
  const auto found = std::ranges::find_if(overloads, knows_keywords);
  const auto is_known_to_builtin = [&](const Expr& argument) {
    return argument.keyword.empty() || builtin->keywords.find(argument.keyword + "=") != std::string_view::npos;
  };
  if (builtin != nullptr && (found == overloads.end() || std::ranges::all_of(call.operands, is_known_to_builtin)))
    return std::nullopt;
  return match_arguments(call, found == overloads.end() ? overloads.back() : *found).error;
}

}  // namespace

void Resolution::call(Expr& expr) {
  expr.is_method = expr.is(Expr::Kind::Method);
  expr.kind = Expr::Kind::Call;
  if (expr.is_method) return builtin_call(expr, false);
  const Binding parameter = is_library() ? scope_.find(expr.text) : Binding();
  if (parameter.is(Binding::Kind::Local) && parameter.index < function_.arity &&
      function_.parameters[static_cast<std::size_t>(parameter.index)].function_arity >= 0) {
    expr.binding = parameter;
  } else if (!is_library() || expr.text != "$after") {
    expr.binding = scope_.find_helper(expr.text);
    if (expr.binding.is(Binding::Kind::Helper)) return helper_call(expr);
    if (find_function(expr.text) == nullptr) scope_.check_not_declared_later(expr);
    if (expr.text != "format") return builtin_call(expr, is_library() || expr.text.starts_with('$'));
    expr = format_function(std::move(expr));
    return expression(expr);
  }
  for (Expr& operand : expr.operands) expression(operand);
}

/// Leaves one argument for each parameter, in their order.
void Resolution::helper_call(Expr& expr) {
  const Function& helper = program_.helper(expr.binding);
  if (star_count(expr) == 1 && std::ranges::none_of(helper.parameters, has_default))
    return spread_arguments(expr, helper.parameters.size());
  const Match match = match_arguments(expr, helper);
  if (match.error) throw Error(*match.error);
  std::vector<std::size_t> order;
  for (const std::vector<std::size_t>& given : match.operands) order.insert(order.end(), given.begin(), given.end());
  std::vector<Stmt> lets;  // arguments are evaluated in the order that they are written
  for (std::size_t i = 0; i < order.size() && !std::ranges::is_sorted(order); ++i)
    expr[i] = bound(std::move(expr[i]), lets);
  std::vector<Expr> arguments;
  for (const std::vector<std::size_t>& given : match.operands) {
    std::optional<Expr> fallback = helper.parameters[arguments.size()].fallback;
    Expr argument = std::move(given.empty() ? fallback.value() : expr[given[0]]);
    if (given.empty()) argument.at = expr.at;
    arguments.emplace_back(std::move(argument)).keyword.clear();
  }
  expr.operands = std::move(arguments);
  block(lets);
  for (Expr& operand : expr.operands) expression(operand);
  if (!lets.empty()) expr = block_node(std::move(lets), std::move(expr));
}

void Resolution::builtin_call(Expr& expr, bool may_be_hidden) {
  const Signature* signature = expr.is_method ? find_method(expr.text) : find_function(expr.text);
  const std::string written = expr.text;
  if (expr.text.starts_with('$')) expr.text.erase(0, 1);
  const bool is_visible = may_be_hidden || !expr.text.starts_with('_');
  const bool is_primitive = expr.is_method && written.starts_with('$');
  const std::vector<Function>& overloads = library_overloads(is_visible && !is_primitive ? expr : Expr());
  if (signature == nullptr && overloads.empty()) throw scope_.unknown_function(expr);
  const auto taker =
      std::ranges::find_if(overloads, [&](const Function& overload) { return !match_arguments(expr, overload).error; });

  if (taker == overloads.end() && star_count(expr) == 1) {
    const bool is_position =
        signature != nullptr && is_query(signature->builtin) && signature->builtin != Builtin::Parts;
    const bool is_fixed = signature != nullptr ? signature->least == signature->most : overloads.size() == 1;
    if (is_position || is_fixed) {
      expr.text = written;
      return spread_arguments(expr, is_position
                                        ? program_.fields.size() + expr.operands.size() - expr.positional_count()
                                    : signature != nullptr ? static_cast<std::size_t>(signature->most)
                                                           : overloads[0].parameters.size());
    }
  }
  std::vector<int> arities(expr.operands.size(), -1);
  if (taker != overloads.end()) {
    expr.binding = {Binding::Kind::Library};
    const Match match = match_arguments(expr, *taker);
    for (std::size_t i = 0; i < match.operands.size(); ++i) {
      for (const std::size_t operand : match.operands[i]) arities[operand] = taker->parameters[i].function_arity;
    }
  } else if (const std::optional<Error> error =
                 overloads.empty() ? std::nullopt : closest_error(expr, overloads, signature)) {
    throw Error(*error);
  } else {
    check_arguments(expr, *signature);
  }
  if (signature != nullptr) expr.builtin = signature->builtin;
  for (std::size_t i = 0; i < arities.size(); ++i) {
    arities[i] >= 0 ? function_argument(expr[i], arities[i])
                    : expression(expr[i].is(Expr::Kind::Star) ? expr[i][0] : expr[i]);
  }
}

/// Makes a lambda of a function or a method that is given by its name.
void Resolution::function_argument(Expr& expr, int arity) {
  using Kind = Expr::Kind;
  if (is_library() && expr.is(Kind::Name) && scope_.is_variable(expr.text)) return name(expr);
  if (expr.is(Kind::Name) || expr.is(Kind::Attribute)) {
    Expr function{.kind = Kind::Lambda, .at = expr.at, .keyword = std::exchange(expr.keyword, "")};
    const bool is_of_a_type = expr.is(Kind::Attribute) && expr[0].is(Kind::Name) && !scope_.is_variable(expr[0].text) &&
                              std::ranges::count(split("str int list set", ' '), expr[0].text) > 0;
    if (is_of_a_type && arity > 0) expr.operands.clear();  // as in str.upper
    for (int i = 0; i < arity; ++i) function.operands.push_back(name_node(fmt::format("$x{}", i), expr.at));
    expr.operands.insert(expr.operands.end(), function.operands.begin(), function.operands.end());
    expr.kind = expr.is(Kind::Name) ? Kind::Call : Kind::Method;
    function.operands.insert(function.operands.begin(), std::move(expr));
    expr = std::move(function);
  }
  if (!expr.is(Kind::Lambda))
    throw error_at(expr.at, "expected a function here: a lambda, a helper, a built-in or a method");
  if (std::ssize(expr.operands) != arity + 1)
    throw error_at(expr.at,
                   fmt::format("this function must take {}", counted(static_cast<std::uint64_t>(arity), "argument")));
  lambda(expr);
}

/// `f(a, *b)` unpacks b into as many names as make `count` arguments.
void Resolution::spread_arguments(Expr& expr, std::size_t count) {
  const std::size_t others = expr.operands.size() - 1;
  std::vector<Stmt> lets;
  std::vector<Expr> arguments;
  for (Expr& argument : expr.operands) {
    if (argument.is(Expr::Kind::Star)) {
      Expr pattern{Expr::Kind::Tuple, argument.at};
      for (std::size_t i = others; i < count; ++i)
        pattern.operands.push_back(name_node(fmt::format("$item{}", i), argument.at));
      arguments.insert(arguments.end(), pattern.operands.begin(), pattern.operands.end());
      lets.push_back({Stmt::Kind::Let, argument.at, listed(std::move(pattern), std::move(argument[0]))});
    } else if (expr.is_method && arguments.empty()) {
      arguments.push_back(std::move(argument));
    } else {
      std::string keyword = argument.keyword;
      arguments.emplace_back(bound(std::move(argument), lets)).keyword = std::move(keyword);
    }
  }
  expr.operands = std::move(arguments);
  expr.kind = expr.is_method ? Expr::Kind::Method : Expr::Kind::Call;
  expr = block_node(std::move(lets), std::move(expr));
  expression(expr);
}

}  // namespace zermelo::lang
