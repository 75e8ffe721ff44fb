#include "language/look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "language/program.hpp"
#include "language/syntax/token_stream.hpp"

namespace zermelo::lang {
namespace {

bool is_row(const Type& type) { return type.is_list() && !type.is_keyed() && type.element().is_scalar(); }
bool is_grid(const Type& type) { return type.is_list() && !type.is_keyed() && is_row(type.element()); }
bool is_edges(const Type& type) {
  return is_grid(type) || (type.is_list() && type.element().is_tuple() && type.element().items.size() >= 2);
}

struct StyleRule {
  const char* name;
  Look::Style style;
  std::size_t fields;  // 0 for any number
  bool (*suits)(const Type&);
  const char* wanted;
};

constexpr StyleRule kStyles[] = {
    {"cells", Look::Style::Cells, 1, [](const Type& type) { return is_row(type) || is_grid(type) || type.is_text(); },
     "a grid, a list of numbers, or text"},
    {"hexagons", Look::Style::Hexagons, 1, is_grid, "a grid of numbers"},
    {"dominoes", Look::Style::Dominoes, 1, is_grid, "a grid of numbers"},
    {"bar", Look::Style::Bar, 1, [](const Type& type) { return is_row(type) || is_grid(type); },
     "a grid of numbers, or a list of the rows' lengths"},
    {"lines", Look::Style::Lines, 2, is_grid, "two grids of numbers: the lines across, and those down"},
    {"pits", Look::Style::Pits, 2, is_row, "two lists of numbers: the near side, and the far one"},
    {"heaps", Look::Style::Heaps, 0, [](const Type& type) { return type == kInt || is_row(type); },
     "numbers, or lists of them"},
    {"cards", Look::Style::Cards, 0, [](const Type& type) { return type.is_list(); }, "lists, bags or sets"},
    {"ring", Look::Style::Ring, 1, is_row, "a list or a ring of numbers"},
    {"graph", Look::Style::Graph, 1, is_edges, "a list of edges; or a number for each vertex, with edges=PARAM"}};

std::string quoted_word(TokenStream& tokens) {
  if (!tokens.at(Token::Kind::Text)) throw tokens.unexpected("text in quotes");
  return tokens.take().text;
}

std::vector<std::string> quoted_words(TokenStream& tokens) {
  std::vector<std::string> words;
  tokens.expect("[");
  do {
    words.push_back(quoted_word(tokens));
  } while (tokens.accept(",") && !tokens.at("]"));
  tokens.expect("]");
  return words;
}

void parse_look_option(TokenStream& tokens, const Program& program, Look& look) {
  const Token& name = tokens.take();
  tokens.expect("=");
  const Location at = tokens.here();
  const std::map<std::string, bool*> flags{{"relative", &look.is_relative},
                                           {"marks", &look.has_marks},
                                           {"poison", &look.has_poison},
                                           {"centred", &look.is_centred}};
  if (name.text == "pieces") {
    look.pieces = quoted_words(tokens);
  } else if (name.text == "sides") {
    look.sides = quoted_words(tokens);
    if (look.sides.size() != 2) throw error_at(at, "'sides' takes one text for each of the two players");
  } else if (name.text == "rows" || name.text == "columns") {
    const std::string first = (name.text == "rows" ? look.rows : look.columns) = quoted_word(tokens);
    if (first.size() > 1 || std::string_view("01aA").find(first) == std::string_view::npos)
      throw error_at(at, R"(the first name is "0", "1", "a" or "A", or "" for no names)");
  } else if (const auto flag = flags.find(name.text); flag != flags.end()) {
    *flag->second = tokens.accept("True");
    if (!*flag->second && !tokens.accept("False")) throw tokens.unexpected("True or False");
  } else if (name.text == "ground") {
    if (!tokens.at(Token::Kind::Number)) throw tokens.unexpected("a vertex's number");
    look.ground = tokens.take().number;
  } else if (name.text == "edges") {
    const auto param = std::ranges::find(program.params, tokens.expect_name().text, &Global::name);
    if (param == program.params.end()) throw error_at(at, "'edges' takes a param that is declared above");
    look.edges = param - program.params.begin();
  } else {
    throw error_at(name.at, fmt::format("a look has no option '{}'", abbreviate(name.text)))
        .hint("its options are pieces, sides, rows, columns, relative, marks, poison, centred, ground and edges");
  }
}

bool has_look(const Program& program, std::size_t field) {
  return std::ranges::any_of(program.looks,
                             [&](const Look& look) { return std::ranges::count(look.fields, field) > 0; });
}

std::size_t parse_look_field(TokenStream& tokens, const Program& program, const Look& look) {
  const Token& name = tokens.expect_name();
  const auto field = std::ranges::find(program.fields, name.text, &Global::name);
  if (field == program.fields.end())
    throw error_at(name.at, fmt::format("'{}' is not a state field that is declared above", abbreviate(name.text)));
  const auto index = static_cast<std::size_t>(field - program.fields.begin());
  if (std::ranges::count(look.fields, index) > 0 || has_look(program, index))
    throw error_at(name.at, fmt::format("'{}' has a look already", name.text));
  return index;
}

}  // namespace

const char* name_of(Look::Style style) { return std::ranges::find(kStyles, style, &StyleRule::style)->name; }

std::vector<Look> looks_of(const Program& program, const std::vector<Field>& fields) {
  std::vector<Look> looks = program.looks;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (fields[field].shape.kind == Shape::Kind::Grid && !has_look(program, field))
      looks.push_back({.fields = {field}});
  }
  return looks;
}

Look parse_look(TokenStream& tokens, const Program& program) {
  const Location at = tokens.here();
  const auto* rule = std::ranges::find_if(kStyles, [&](const StyleRule& style) { return tokens.at(style.name); });
  if (rule == std::end(kStyles))
    throw tokens.unexpected("cells, hexagons, dominoes, bar, lines, pits, heaps, cards, ring or graph")
        .hint("write 'look cells(board)'");
  tokens.take();
  Look look{rule->style};
  tokens.expect("(");
  do {
    tokens.at("=", 1) ? parse_look_option(tokens, program, look)
                      : look.fields.push_back(parse_look_field(tokens, program, look));
  } while (tokens.accept(",") && !tokens.at(")"));
  tokens.expect(")");
  const auto is_suited = [&](std::size_t field) {
    return (look.edges && look.style == Look::Style::Graph ? is_row : rule->suits)(program.fields[field].type);
  };
  if (look.fields.empty() || (rule->fields != 0 && look.fields.size() != rule->fields) ||
      !std::ranges::all_of(look.fields, is_suited))
    throw error_at(at, fmt::format("'{}' takes {}", rule->name, rule->wanted));
  return look;
}

}  // namespace zermelo::lang
