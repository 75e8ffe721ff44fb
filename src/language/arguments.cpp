#include "language/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace zermelo::lang {
namespace {

/// The library's positional parameters that Python also takes by name. Its other names are private.
constexpr std::string_view kPythonKeywords[] = {"func", "hi",  "key",   "lo",   "maxsplit",
                                                "r",    "sep", "start", "step", "times"};

Error wrong_count(const Expr& call, std::size_t least, std::size_t most) {
  const std::size_t count = call.positional_count();
  const std::size_t receivers = call.is_method ? 1 : 0;
  const char* bound = least == most ? "" : count < least ? "at least " : "at most ";
  return error_at(call.at,
                  fmt::format("'{}' takes {}{}, but got {}", shown_name(call), bound,
                              counted((count < least ? least : most) - receivers, "argument"), count - receivers));
}

Error no_such_argument(const Expr& call, const Expr& argument, std::string_view known) {
  return error_at(argument.at, fmt::format("'{}' has no argument '{}='", shown_name(call), argument.keyword))
      .hint(known.empty() ? "give its arguments in order, without names" : "it has " + std::string(known));
}

Error given_twice(const Expr& argument) {
  return error_at(argument.at, fmt::format("'{}=' is given twice", argument.keyword));
}

Error cannot_spread(const Expr& call, const Expr& star) {
  return error_at(star.at, fmt::format("it is not clear how many arguments this '*' gives '{}'", shown_name(call)))
      .hint("unpack the values into variables first");
}

}  // namespace

std::string shown_name(const Expr& call) {
  const bool is_hidden = call.text.starts_with('_') && !call.binding.is(Binding::Kind::Helper);
  return is_hidden ? call.text.substr(1, call.text.find('_', 1) - 1) : call.text;
}

bool has_star(const Expr& expr) { return std::ranges::count(expr.operands, Expr::Kind::Star, &Expr::kind) > 0; }

Match match_arguments(const Expr& call, const Function& callee) {
  const std::vector<Parameter>& parameters = callee.parameters;
  std::size_t least = 0;
  std::size_t most = 0;
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    const std::string& name = callee.locals[names.size()].name;
    const bool has_name = call.binding.is(Binding::Kind::Helper) || parameter.is_named_only ||
                          std::ranges::count(kPythonKeywords, name) > 0;
    names.push_back(has_name && !parameter.gathers ? name + "=" : "");
    most += parameter.is_named_only ? 0 : 1;
    least += parameter.is_named_only || parameter.gathers || parameter.fallback ? 0 : 1;
  }
  Match match{std::vector<std::vector<std::size_t>>(parameters.size())};
  for (std::size_t i = 0, next = 0; i < call.operands.size(); ++i) {
    const Expr& argument = call[i];
    const bool is_named = !argument.keyword.empty();
    const auto at =
        is_named ? static_cast<std::size_t>(std::ranges::find(names, argument.keyword + "=") - names.begin()) : next;
    if (is_named && at == names.size()) {
      std::erase(names, "");
      return {{}, no_such_argument(call, argument, zermelo::join(names, " "))};
    }
    if (is_named && !match.operands[at].empty()) return {{}, given_twice(argument)};
    if (!is_named && at >= most) return {{}, wrong_count(call, least, most)};
    if (argument.is(Expr::Kind::Star) && !parameters[at].gathers) return {{}, cannot_spread(call, argument)};
    match.operands[at].push_back(i);
    next += is_named || parameters[at].gathers ? 0 : 1;
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.kind.starts_with("starred") && !has_star(call)) return {{}, wrong_count(call, least, most)};
    if (!match.operands[i].empty() || parameter.fallback || parameter.gathers) continue;
    if (call.positional_count() == call.operands.size() && !parameter.is_named_only)
      return {{}, wrong_count(call, least, most)};
    return {{}, error_at(call.at, fmt::format("'{}' needs a value for '{}'", shown_name(call), callee.locals[i].name))};
  }
  return match;
}

void check_arguments(const Expr& call, const Signature& signature) {
  const std::size_t count = call.positional_count();
  const std::vector<std::string> keywords = split(signature.keywords, ' ');
  for (const Expr& argument : call.operands) {
    if (argument.is(Expr::Kind::Star) && signature.builtin != Builtin::Print) throw cannot_spread(call, argument);
    if (argument.keyword.empty()) continue;
    if (std::ranges::count(keywords, argument.keyword + "=") == 0)
      throw no_such_argument(call, argument, signature.keywords);
    if (std::ranges::count(call.operands, argument.keyword, &Expr::keyword) > 1 ||
        (argument.keyword == "start" && count > 1))
      throw given_twice(argument);
  }
  const auto least = static_cast<std::size_t>(signature.least);
  const auto most = static_cast<std::size_t>(signature.most);
  if (count < least || count > most) throw wrong_count(call, least, most);
}

}  // namespace zermelo::lang
