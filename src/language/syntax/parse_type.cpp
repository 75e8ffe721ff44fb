#include <fmt/format.h>

#include <algorithm>

#include "language/syntax/parse_statement.hpp"

namespace zermelo::lang {
namespace {

constexpr std::pair<std::string_view, Shape::Kind> kTypeWords[] = {
    {"int", Shape::Kind::Int}, {"bool", Shape::Kind::Bool}, {"str", Shape::Kind::Text}, {"list", Shape::Kind::List},
    {"bag", Shape::Kind::Bag}, {"ring", Shape::Kind::Ring}, {"grid", Shape::Kind::Grid}};

constexpr std::pair<std::string_view, Shape::Kind> kGenericWords[] = {{"list", Shape::Kind::List},
                                                                      {"set", Shape::Kind::Set},
                                                                      {"frozenset", Shape::Kind::Set},
                                                                      {"dict", Shape::Kind::Dict},
                                                                      {"tuple", Shape::Kind::Tuple}};

void check_key(const TypeExpr& key) {
  if (key.kind == Shape::Kind::Bag || key.kind == Shape::Kind::Ring || key.kind == Shape::Kind::Dict)
    throw error_at(key.at, fmt::format("a {} cannot be in a set, or be a key", name_of(key.kind)));
  std::ranges::for_each(key.items, check_key);
}

}  // namespace

TypeExpr StatementParser::type() {
  const TokenStream::Nesting nesting(tokens_);
  if (at_annotation()) return annotation();
  TypeExpr result{Shape::Kind::Range, tokens_.here()};
  for (const auto& [word, kind] : kTypeWords) {
    if (!tokens_.at(word) || tokens_.at("..", 1)) continue;
    if (Shape{.kind = kind}.is_collection()) return collection_type(kind);
    return {kind, tokens_.take().at};
  }
  if ((tokens_.at("set") || tokens_.at("dict")) && (tokens_.at("of", 1) || tokens_.at("[", 1) || tokens_.at("=", 1)))
    return keyed_type();
  if (tokens_.at("(") && !bracket_starts_a_bound()) {
    tokens_.take();
    bool comma = false;
    do {
      result.items.push_back(type());
      comma = tokens_.accept(",");
    } while (comma && !tokens_.at(")"));
    tokens_.expect(")");
    result.kind = Shape::Kind::Tuple;
    return result.items.size() == 1 && !comma ? std::move(result.items[0]) : std::move(result);
  }
  const char* types =
      "the types are int, bool, str, LO..HI, (T, U), dict of (K, V), and list, bag, ring, grid or set of T";
  if (!expressions_.at_expression()) throw tokens_.unexpected("a type").hint(types);
  result.bounds.push_back(expressions_.arithmetic());
  if (!tokens_.accept("..")) throw error_at(result.at, "this is not a type").hint(types);
  result.bounds.push_back(expressions_.arithmetic());
  return result;
}

TypeExpr StatementParser::keyed_type() {
  const bool is_set = tokens_.at("set");
  TypeExpr result{is_set ? Shape::Kind::Set : Shape::Kind::Dict, tokens_.take().at};
  const char* example = is_set ? "write 'set of int'" : "write 'dict of (int, str)'";
  if (!tokens_.accept("of")) throw tokens_.unexpected("'of'").hint(example);
  const TypeExpr& item = result.items.emplace_back(type());
  if (!is_set && (item.kind != Shape::Kind::Tuple || item.items.size() != 2))
    throw error_at(item.at, "a dict needs the types of its keys and its values").hint(example);
  check_key(is_set ? item : item.items[0]);
  return result;
}

TypeExpr StatementParser::collection_type(Shape::Kind kind) {
  const Token& word = tokens_.take();
  TypeExpr result{kind, word.at};
  const auto names_a_type = [&](const auto& entry) { return tokens_.at(entry.first, 1); };
  if (tokens_.at("[") && tokens_.at("]", 2) && std::ranges::any_of(kTypeWords, names_a_type)) {
    throw error_at(tokens_.here(), "the brackets hold a size, not a type")
        .hint(fmt::format("write '{} of {}'", word.text, tokens_.peek(1).text));
  }
  if (tokens_.accept("[")) {
    result.bounds.push_back(expressions_.expression());
    if (kind == Shape::Kind::Grid) {
      tokens_.expect(",");
      result.bounds.push_back(expressions_.expression());
    }
    tokens_.expect("]");
  }
  if (!tokens_.accept("of")) throw tokens_.unexpected("'of'").hint(fmt::format("write '{} of int'", word.text));
  result.items.push_back(type());
  return result;
}

/// Tells `(n - 1) * 2..n` from `(int, int)`, by what follows the closing bracket.
bool StatementParser::bracket_starts_a_bound() const {
  std::size_t ahead = 0;
  for (int depth = 0; ahead == 0 || (depth > 0 && tokens_.peek(ahead).kind != Token::Kind::End); ++ahead) {
    depth += tokens_.at("(", ahead) ? 1 : tokens_.at(")", ahead) ? -1 : 0;
  }
  const Token& after = tokens_.peek(ahead);
  return after.kind == Token::Kind::Symbol && after.text.find_first_of("=,):") == std::string::npos;
}

/// At Python's way to write a type, such as `list[int]`. `list[n] of T` and a bound such as `list[0]..9` start alike.
bool StatementParser::at_annotation() const {
  const auto is_at = [&](const auto& words, std::size_t ahead) {
    return std::ranges::any_of(words, [&](const auto& entry) { return tokens_.at(entry.first, ahead); });
  };
  if (!is_at(kGenericWords, 0) || !tokens_.at("[", 1) || (!is_at(kGenericWords, 2) && !is_at(kTypeWords, 2)))
    return false;
  std::size_t end = 2;
  for (int depth = 1; depth > 0 && tokens_.peek(end).kind != Token::Kind::End; ++end)
    depth += static_cast<int>(tokens_.at("[", end)) - static_cast<int>(tokens_.at("]", end));
  return !tokens_.at("of", end) && !tokens_.at("..", end);
}

TypeExpr StatementParser::annotation() {
  const Token& word = tokens_.take();
  const Shape::Kind kind = std::ranges::find(kGenericWords, word.text, [](auto entry) { return entry.first; })->second;
  TypeExpr members{Shape::Kind::Tuple, word.at};
  tokens_.expect("[");
  members.items.push_back(type());
  if (kind == Shape::Kind::Set || kind == Shape::Kind::Dict) check_key(members.items[0]);
  while (kind == Shape::Kind::Tuple && tokens_.accept(",")) members.items.push_back(type());
  if (kind == Shape::Kind::Dict) {
    tokens_.expect(",");
    members.items.push_back(type());
  }
  tokens_.expect("]");
  if (kind == Shape::Kind::Dict) return {kind, word.at, {}, {std::move(members)}};
  members.kind = kind;
  return members;
}

}  // namespace zermelo::lang
