#include "language/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "language/nodes.hpp"
#include "language/syntax/parse_expression.hpp"

namespace zermelo::lang {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Gives the value that the text before a field's `!` or `:` stands for.
using FieldReader = std::function<Expr(std::string_view)>;

/// Python's format specification. A letter that is not given is 0.
struct Specification {
  char fill = 0;
  char align = 0;
  char sign = 0;
  bool has_prefix = false;
  bool has_zero = false;
  std::optional<Expr> width = {};
  char separator = 0;
  std::optional<Expr> precision = {};
  char type = 0;
};

char take_one_of(std::string_view& rest, std::string_view letters) {
  const char letter = !rest.empty() && letters.find(rest[0]) != kNowhere ? rest[0] : '\0';
  if (letter != 0) rest.remove_prefix(1);
  return letter;
}

std::optional<Expr> take_count(std::string_view& rest, const Location& at, const FieldReader& field) {
  if (const std::size_t end = rest.find('}'); field && rest.starts_with('{') && end != kNowhere)
    return field(std::exchange(rest, rest.substr(end + 1)).substr(1, end - 1));
  std::int64_t count = 0;
  const auto [stop, problem] = std::from_chars(rest.data(), rest.data() + rest.size(), count);
  if (problem != std::errc() || rest[0] == '-') return std::nullopt;
  rest.remove_prefix(static_cast<std::size_t>(stop - rest.data()));
  return number_node(count, at);
}

Error bad_format(std::string_view text, const Location& at) {
  return error_at(at, fmt::format("'{}' is not a format for an integer or a text", abbreviate(printable(text), 40)))
      .hint(text.find_first_of("feg") != kNowhere ? "there are no floats" : "");
}

Expr formatted(Expr value, Specification spec, const Location& at) {
  const auto letter = [&](char given) { return text_node(given == 0 ? "" : std::string(1, given), at); };
  Expr fill = letter(spec.fill != 0 ? spec.fill : spec.has_zero ? '0' : ' ');
  Expr width = spec.width ? std::move(*spec.width) : number_node(0, at);
  const auto align = [&](char usual) {
    return number_node(static_cast<std::int64_t>(std::string_view("<^>=").find(spec.align != 0 ? spec.align : usual)),
                       at);
  };
  Expr number_align = align(spec.has_zero && spec.type != 'c' ? '=' : '>');
  if (spec.type == 'c')
    return call_node("$_format_text", at, call_node("$chr", at, std::move(value)), fill, number_align, width);
  if (spec.type == 's' || spec.precision) {
    Expr end = spec.precision ? std::move(*spec.precision) : number_node(INT64_MAX, at);
    return call_node("$_format_text", at, call_node("$_format_start", at, std::move(value), std::move(end)), fill,
                     align('<'), width);
  }
  if (spec.type == 0 && spec.sign == 0 && spec.separator == 0 && spec.align != '=')
    return call_node("$_format_any", at, std::move(value), fill, align('<'), number_align, width);
  const int base = spec.type == 'b' ? 2 : spec.type == 'o' ? 8 : spec.type == 'x' || spec.type == 'X' ? 16 : 10;
  Expr prefix = text_node(spec.has_prefix && base != 10 ? std::string{'0', spec.type} : "", at);
  return call_node("$_format_number", at, std::move(value), letter(spec.sign == '-' ? '\0' : spec.sign), prefix,
                   number_node(base, at), number_node(spec.type == 'X' ? 'A' : 'a', at),
                   number_node(spec.separator, at), fill, number_align, width);
}

Expr formatted(Expr value, std::string_view text, const Location& at, const FieldReader& field) {
  if (text.empty()) return call_node("$str", at, std::move(value));
  constexpr std::string_view kAlignments = "<^>=";
  std::string_view rest = text;
  Specification spec;
  if (rest.size() > 1 && kAlignments.find(rest[1]) != kNowhere) spec.fill = take_one_of(rest, rest);
  spec.align = take_one_of(rest, kAlignments);
  spec.sign = take_one_of(rest, "+- ");
  spec.has_prefix = take_one_of(rest, "#") != 0;
  spec.has_zero = take_one_of(rest, "0") != 0;
  spec.width = take_count(rest, at, field);
  spec.separator = take_one_of(rest, ",_");
  if (take_one_of(rest, ".") != 0) spec.precision = take_count(rest, at, field);
  spec.type = take_one_of(rest, spec.precision ? "s" : spec.separator == ',' ? "d" : "bcdosxX");
  const bool is_for_numbers = spec.sign != 0 || spec.has_prefix || spec.separator != 0 || spec.align == '=';
  const bool is_for_text = spec.type == 's' || spec.type == 'c' || spec.precision;
  const bool groups_zeros = spec.separator != 0 && (spec.has_zero || spec.fill == '0');
  if (!rest.empty() || (is_for_numbers && is_for_text) || groups_zeros) throw bad_format(text, at);
  return formatted(std::move(value), std::move(spec), at);
}

/// The first of `letters` that is outside brackets and quotes, and is not the start of `!=`.
std::size_t find_outside(std::string_view text, std::string_view letters, bool has_quotes) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && letters.find(text[at]) != kNowhere && !text.substr(at).starts_with("!=")) return at;
    if (has_quotes && (text[at] == '"' || text[at] == '\''))
      at = std::min(text.find(text[at], at + 1), text.size() - 1);
    depth += (has_quotes ? std::string_view("([{") : "{").find(text[at]) != kNowhere ? 1 : 0;
    depth -= (has_quotes ? std::string_view(")]}") : "}").find(text[at]) != kNowhere ? 1 : 0;
  }
  return kNowhere;
}

/// Reads the field after a `{`, and its `}`.
void add_field(std::string_view& rest, const Location& at, const FieldReader& field, std::vector<Expr>& pieces) {
  const auto take_until = [&](std::string_view letters, bool has_quotes) {
    const std::size_t end = find_outside(rest, letters, has_quotes);
    if (end == kNowhere) throw error_at(at, "a '{' in this format is never closed").hint("write '{{' for a brace");
    return std::exchange(rest, rest.substr(end)).substr(0, end);
  };
  std::string_view source = take_until("!:}", true);
  const std::size_t last = source.find_last_not_of(' ');
  const bool shows_itself = last != kNowhere && source[last] == '=';
  if (shows_itself) pieces.push_back(text_node(std::string(std::exchange(source, source.substr(0, last))), at));
  Expr value = field(source);
  const char conversion = take_one_of(rest, "!") != 0      ? take_one_of(rest, "rs")
                          : shows_itself && rest[0] != ':' ? 'r'
                                                           : '\0';
  if (conversion != 0) value = call_node(conversion == 'r' ? "$repr" : "$str", at, std::move(value));
  const bool has_colon = take_one_of(rest, ":") != 0;
  const std::string_view spec = take_until("}", false);
  if (!has_colon && !spec.empty()) throw bad_format(spec, at);
  rest.remove_prefix(1);
  pieces.push_back(formatted(std::move(value), spec, at, field));
}

void add_letter(char letter, const Location& at, std::vector<Expr>& pieces) {
  if (pieces.empty() || !pieces.back().is(Expr::Kind::Text)) pieces.push_back(text_node("", at));
  pieces.back().text += letter;
}

Expr with_fields(std::string_view rest, const Location& at, const FieldReader& field) {
  std::vector<Expr> pieces;
  while (!rest.empty()) {
    const char letter = rest[0];
    rest.remove_prefix(1);
    if ((letter != '{' && letter != '}') || take_one_of(rest, {&letter, 1}) != 0) {
      add_letter(letter, at, pieces);
    } else if (letter == '{') {
      add_field(rest, at, field, pieces);
    } else {
      throw error_at(at, "a '}' in this format closes nothing").hint("write '}}' for a brace");
    }
  }
  return concatenated(std::move(pieces), at);
}

/// Reads what follows a `%`.
Expr percent_field(std::string_view& rest, Expr value, const Location& at) {
  const std::string_view start = rest;
  Specification spec{.align = '>'};
  while (const char flag = take_one_of(rest, "-+ #0")) {
    if (flag == '-') spec.align = '<';
    if (flag == '+' || (flag == ' ' && spec.sign == 0)) spec.sign = flag;
    spec.has_prefix |= flag == '#';
    if (flag == '0' && spec.align != '<') spec.align = '=';
  }
  spec.width = take_count(rest, at, {});
  if (take_one_of(rest, ".") != 0) spec.precision = take_count(rest, at, {});
  spec.type = take_one_of(rest, spec.precision ? "sr" : "disrcoxX");
  if (spec.type == 0) throw bad_format("%" + std::string(start.substr(0, start.size() - rest.size() + 1)), at);
  const bool is_text = spec.type == 's' || spec.type == 'r' || spec.type == 'c';
  if (spec.align == '=') is_text ? spec.align = '>' : spec.fill = '0';
  if (spec.type == 's' || spec.type == 'r') {
    value = call_node(spec.type == 'r' ? "$repr" : "$str", at, std::move(value));
    spec.type = 's';
  }
  return formatted(std::move(value), std::move(spec), at);
}

const std::string& written_out(const Expr& pattern) {
  if (pattern.is(Expr::Kind::Text)) return pattern.text;
  throw error_at(pattern.at, "a format must be written out in quotes here")
      .hint("an f-string can take a width: f\"{x:{width}}\"");
}

}  // namespace

Expr concatenated(std::vector<Expr> pieces, const Location& at) {
  if (pieces.size() <= 1) return pieces.empty() ? text_node("", at) : std::move(pieces[0]);
  const auto middle = std::make_move_iterator(pieces.begin() + std::ssize(pieces) / 2);
  return node(Expr::Kind::Binary, at, concatenated({std::make_move_iterator(pieces.begin()), middle}, at),
              concatenated({middle, std::make_move_iterator(pieces.end())}, at));
}

Expr f_string(std::string_view pattern, const Location& at) {
  return with_fields(pattern, at, [&](std::string_view text) {
    const Source source{"", std::string(text)};
    std::vector<Token> field;
    try {
      field = tokenize(source, LexMode::Fragment);
    } catch (const Error& error) {
      throw std::move(Error(error).move_to(mark_of(at)));
    }
    for (Token& token : field) token.at = at;
    TokenStream tokens(std::move(field));
    Expr value = ExpressionParser(tokens).expression_list();
    if (!tokens.at(Token::Kind::End)) throw tokens.unexpected("'}'");
    return value;
  });
}

Expr format_method(Expr call) {
  std::vector<Stmt> body;
  std::map<std::string, Expr> values;
  const bool is_spread = call.operands.size() == 2 && call[1].is(Expr::Kind::Star);
  for (std::size_t i = 1; i < call.operands.size(); ++i) {
    const std::string name = call[i].keyword.empty() ? std::to_string(i - 1) : call[i].keyword;
    values[name] = bound(is_spread ? call_node("$list", call.at, std::move(call[i][0])) : std::move(call[i]), body);
  }
  int next = 0;
  Expr text = with_fields(written_out(call[0]), call.at, [&](std::string_view field) {
    const std::string name = field.empty() ? std::to_string(next++) : std::string(field);
    std::string_view digits = name;
    if (const std::optional<Expr> index = take_count(digits, call.at, {}); is_spread && index && digits.empty())
      return node(Expr::Kind::Index, call.at, values["0"], *index);
    if (!values.contains(name))
      throw error_at(call.at, fmt::format("no value is given for the field '{}'", printable(name)));
    return values[name];
  });
  return block_node(std::move(body), std::move(text));
}

Expr format_function(Expr call) {
  if (call.operands.empty() || call.operands.size() > 2 || call.positional_count() < call.operands.size())
    throw error_at(call.at, "'format' takes a value and a format");
  return formatted(std::move(call[0]), call.operands.size() == 2 ? written_out(call[1]) : "", call.at, {});
}

Expr format_operator(Expr operation) {
  const Location at = operation.at;
  std::vector<Expr> pieces;
  std::vector<Expr> names;
  for (std::string_view rest = operation[0].text; !rest.empty();) {
    const char letter = rest[0];
    rest.remove_prefix(1);
    if (letter != '%' || take_one_of(rest, "%") != 0) {
      add_letter(letter, at, pieces);
      continue;
    }
    names.push_back(name_node(fmt::format("${}", names.size()), at));
    pieces.push_back(percent_field(rest, names.back(), at));
  }
  std::vector<Stmt> body{{Stmt::Kind::Let, at}};
  body[0].exprs = listed(node_of(Expr::Kind::Tuple, at, std::move(names)),
                         call_node("$_as_arguments", at, std::move(operation[1])));
  return block_node(std::move(body), concatenated(std::move(pieces), at));
}

}  // namespace zermelo::lang
