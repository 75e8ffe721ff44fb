#include <fmt/format.h>

#include "language/checking/memoisation.hpp"
#include "language/nodes.hpp"
#include "language/syntax/imports.hpp"
#include "language/syntax/parse_statement.hpp"

namespace zermelo::lang {
namespace {

/// As in Python, a default is worked out once, where the helper is declared.
void name_defaults(Function& function, std::vector<Stmt>& before) {
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    std::optional<Expr>& fallback = function.parameters[i].fallback;
    if (!fallback || fallback->is_literal()) continue;
    const Location& at = function.locals[i].at;
    const Expr name = name_node(fmt::format("${}@{}:{}", function.locals[i].name, at.line, at.column), at);
    before.push_back({Stmt::Kind::Assign, at, listed(name, std::move(*fallback))});
    fallback = name;
  }
}

}  // namespace

bool StatementParser::at_helper() const {
  return tokens_.at("def") || tokens_.at("@") || (tokens_.at("=", 1) && tokens_.at("lambda", 2));
}

/// Whether there are any; all that can stand here memoise.
bool StatementParser::decorators() {
  const bool is_cached = tokens_.at("@");
  while (tokens_.accept("@")) {
    Expr name = expressions_.name();
    if (tokens_.accept("."))
      name = with_text(node(Expr::Kind::Attribute, Location(name.at), name), tokens_.expect_name().text);
    const std::string path = imported_path(program_, name);
    const std::string known = is_importable(path) ? library_name_of(path, name.at) : name.text;
    if (known != "cache" && known != "lru_cache")
      throw error_at(name.at, fmt::format("unknown decorator '{}'", name.text))
          .hint("there are @cache and @lru_cache(None)");
    if (known == "lru_cache" && tokens_.accept("(")) {  // whatever the size, every value is kept
      if (tokens_.accept("maxsize")) tokens_.expect("=");
      if (!tokens_.accept("None") && !tokens_.at(")")) expressions_.expression();
      tokens_.expect(")");
    }
    tokens_.expect_end_of_line();
  }
  return is_cached;
}

Function StatementParser::helper(std::vector<Stmt>& before, bool is_nested) {
  const bool is_cached = decorators();
  const bool is_lambda = !is_cached && !tokens_.at("def");
  if (!is_lambda) tokens_.expect("def");
  const Token& name = tokens_.expect_name();
  Function function{.role = Function::Role::Helper, .name = name.text, .at = name.at, .is_nested = is_nested};
  if (is_lambda) {
    tokens_.expect("=");
    tokens_.expect("lambda");
    for (; !tokens_.accept(":"); tokens_.at(":") ? void() : tokens_.expect(",")) {
      const Expr argument = expressions_.name();
      function.locals.push_back({argument.text, argument.at});
      function.parameters.push_back({tokens_.accept("=") ? std::optional(expressions_.expression()) : std::nullopt});
    }
    function.arity = static_cast<int>(function.locals.size());
    function.body = returning(expressions_.expression(), function.role, 0).body;
    tokens_.expect_end_of_line();
  } else {
    helper_after_name(function, false);
  }
  name_defaults(function, before);
  if (is_cached) memoise(function, before);
  return function;
}

void StatementParser::helper_after_name(Function& function, bool is_library) {
  tokens_.expect("(");
  for (bool is_named_only = false; !tokens_.accept(")"); tokens_.at(")") ? void() : tokens_.expect(",")) {
    const bool has_star = is_library && tokens_.accept("*");
    if (!has_star || !tokens_.at(",")) {
      parameter(function, is_library);
      function.parameters.back().gathers = has_star;
      function.parameters.back().is_named_only = is_named_only;
    }
    is_named_only |= has_star;
  }
  if (tokens_.accept("->") && !tokens_.accept("None")) function.result = type_of(type());
  function.arity = static_cast<int>(function.locals.size());
  function.body = block();
}

void StatementParser::parameter(Function& function, bool is_library) {
  if (tokens_.at("*"))
    throw error_at(tokens_.here(), "a helper takes a fixed number of arguments").hint("give it a list");
  const Expr name = expressions_.name();
  Local& local = function.locals.emplace_back(Local{name.text, name.at});
  const bool needs_default = !is_library && !function.parameters.empty() && function.parameters.back().fallback;
  Parameter& parameter = function.parameters.emplace_back();
  if (is_library && tokens_.accept("(")) {
    for (parameter.function_arity = 0; !tokens_.accept(")"); tokens_.accept(","))
      parameter.function_arity += tokens_.accept("_") ? 1 : 0;
  }
  if (tokens_.accept(":")) {
    if (!is_library) local.type = type_of(type());
    while (is_library && !tokens_.at(",") && !tokens_.at(")") && !tokens_.at("="))
      parameter.kind += tokens_.take().text;
  }
  if (tokens_.accept("=")) parameter.fallback = expressions_.expression();
  if (needs_default && !parameter.fallback)
    throw error_at(name.at, "an argument without a default cannot follow one with a default");
}

bool StatementParser::accept_import() {
  if (tokens_.at("import") || tokens_.at("from")) {
    parse_import(tokens_, program_);
    return true;
  }
  const auto is_word = [&](std::size_t ahead) { return tokens_.peek(ahead).kind == Token::Kind::Word; };
  if (!is_word(0) || !tokens_.at("=", 1) || !is_word(2) || !tokens_.at(".", 3)) return false;
  std::string path = imported_path(program_, name_node(tokens_.peek(2).text, tokens_.here()));
  std::size_t end = 3;
  for (; tokens_.at(".", end) && is_word(end + 1); end += 2) path += "." + tokens_.peek(end + 1).text;
  const bool is_function = is_importable(path) && path != "sys.maxsize";
  if (!is_function || (tokens_.peek(end).kind != Token::Kind::Newline && !tokens_.at(";", end))) return false;
  program_.imports[tokens_.peek().text] = path;
  tokens_.rewind(tokens_.position() + end);
  return true;
}

}  // namespace zermelo::lang
