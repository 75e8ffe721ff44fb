#include "base/literal.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/escapes.hpp"
#include "base/runtime/numbers.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr int kDeepestNesting = 64;

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || (letter & 0x80) != 0;
}

/// An unsigned integer in any of Python's spellings.
std::optional<std::uint64_t> magnitude(std::string digits) {
  std::erase(digits, '_');
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : digits.starts_with("0o") ? 8 : 10;
  const char* end = digits.data() + digits.size();
  std::uint64_t number = 0;
  const auto [stop, problem] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, number, base);
  return problem == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// Also reads a power such as 10**18.
std::optional<std::int64_t> integer(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative) word.remove_prefix(1);
  const std::size_t stars = word.find("**");
  std::optional<std::uint64_t> number = magnitude(std::string(word.substr(0, stars)));
  constexpr std::uint64_t kLargest = INT64_MAX;
  if (number && stars != std::string_view::npos) {
    const std::optional<std::uint64_t> exponent = magnitude(std::string(word.substr(stars + 2)));
    zr::i64 power = 0;
    if (!exponent || std::max(*number, *exponent) > kLargest) return std::nullopt;
    if (!zr::try_power(static_cast<zr::i64>(*number), static_cast<zr::i64>(*exponent), power)) return std::nullopt;
    number = static_cast<std::uint64_t>(power);
  }
  if (!number || *number > kLargest + (negative ? 1 : 0)) return std::nullopt;
  return static_cast<std::int64_t>(negative ? 0 - *number : *number);
}

/// The shape of the item at `index`, as far as reading needs it: a grid's row is looked through to its cells.
const Shape* item_shape(const Shape* shape, std::size_t index, bool nested_list) {
  if (shape == nullptr || shape->items.empty()) return nullptr;
  if (shape->kind == Shape::Kind::Tuple) return index < shape->items.size() ? &shape->items[index] : nullptr;
  return shape->kind == Shape::Kind::Grid && nested_list ? shape : &shape->element();
}

/// Whether it has several lines, and some quoted text before any `#` in one of them.
bool is_file_of_quoted_text(std::string_view text) {
  if (text.find('\n') == std::string_view::npos) return false;
  for (std::size_t at = 0; (at = text.find_first_of("#\"'", at)) != std::string_view::npos; at = text.find('\n', at)) {
    if (text[at] != '#') return true;
  }
  return false;
}

bool holds_text(const Shape& shape) {
  return shape.kind == Shape::Kind::Text || std::ranges::any_of(shape.items, holds_text);
}

}  // namespace

/// Where text may go without quotes, a word that starts like a comment is text if it stands as an item would.
bool LiteralReader::is_at_comment() const {
  if (!has_comments_ || (!rest_.starts_with('#') && !rest_.starts_with("//"))) return false;
  if (!may_be_bare_text_ || is_after_value_) return true;
  const std::string_view word = bare_word();
  const std::size_t next = rest_.find_first_not_of(" \t\r\n", word.size());
  const bool is_item =
      next == std::string_view::npos || std::string_view(",])}:").find(rest_[next]) != std::string_view::npos;
  return !is_item;
}

void LiteralReader::skip_space() {
  while (!rest_.empty()) {
    if (is_at_comment()) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    if (rest_.empty()) return;
    const bool plain = std::isspace(static_cast<unsigned char>(rest_[0])) != 0;
    const std::size_t length = plain ? 1 : (rest_[0] & 0x80) != 0 ? unicode_space_length(rest_) : 0;
    if (length == 0) return;
    rest_.remove_prefix(length);
  }
}

bool LiteralReader::at_end() {
  skip_space();
  return rest_.empty();
}

bool LiteralReader::accept(char symbol) {
  if (at_end() || rest_[0] != symbol) return false;
  rest_.remove_prefix(1);
  is_after_value_ = symbol == ']' || symbol == ')' || symbol == '}';
  return true;
}

bool LiteralReader::accept_word(std::string_view word) {
  if (at_end() || bare_word() != word || rest_.substr(word.size()).starts_with('=')) return false;
  rest_.remove_prefix(word.size());
  return true;
}

std::string LiteralReader::accept_label() {
  skip_space();
  const std::string_view start = rest_;
  const std::string_view name(rest_.begin(), std::ranges::find_if_not(rest_, is_name_letter));
  rest_.remove_prefix(name.size());
  if (!name.empty() && accept('=')) return std::string(name);
  rest_ = start;
  return "";
}

Error LiteralReader::error(const std::string& message) {
  skip_space();
  const std::string_view before = text_.substr(0, text_.size() - rest_.size());
  const std::size_t line_start = before.rfind('\n') + 1;
  const std::string_view line = text_.substr(line_start, text_.find('\n', line_start) - line_start);
  return {ErrorKind::BadInput, message,
          Mark{origin_, static_cast<int>(std::ranges::count(before, '\n')) + 1,
               static_cast<int>(before.size() - line_start) + 1, std::string(line)}};
}

std::string_view LiteralReader::bare_word() const {
  const std::string_view word =
      rest_.substr(0, rest_.find_first_of(braces_ > 0 ? " \t\r\n,[]()+={}:" : " \t\r\n,[]()+="));
  return word.substr(0, word.find("\u00A0"));
}

Datum LiteralReader::value(const Shape* expected, int depth) {
  if (depth > kDeepestNesting) throw error("this value is nested too deeply");
  if (accept('[')) return sequence(expected, ']', depth);
  if (accept('(')) return sequence(expected, ')', depth);
  const Shape* keyed = expected;
  while (keyed != nullptr && keyed->is_collection() && !keyed->is_keyed()) keyed = &keyed->element();
  const bool is_keyed = keyed != nullptr && keyed->is_keyed();  // elsewhere a brace may start text that has no quotes
  if (is_keyed && accept('{')) return braced(*keyed, depth);
  is_after_value_ = true;
  if (is_keyed && rest_.starts_with("set()")) {
    rest_.remove_prefix(5);
    return set_of({});
  }
  if (starts_with_quote(rest_)) {
    std::string_view after = rest_;
    std::optional<std::string> text = read_quoted(after);
    if (!text) throw error("this text has no closing quote");
    rest_ = after;
    return Datum::of(std::move(*text));
  }
  const std::string_view word = bare_word();
  if (word.empty()) throw error("expected a value");
  while (expected != nullptr && expected->is_collection()) expected = &expected->element();
  if (expected == nullptr || expected->kind != Shape::Kind::Text) return scalar();
  rest_.remove_prefix(word.size());
  return Datum::of(std::string(word));
}

Datum LiteralReader::sequence(const Shape* expected, char close, int depth) {
  if (close == ')' && expected != nullptr && expected->is_collection()) expected = &expected->element();
  Datum::ListBuilder list;
  std::vector<Datum> members;
  bool comma = false;
  for (std::size_t count = 0; !accept(close); ++count) {
    if (at_end() || (count > 0 && !comma)) throw error(std::string("expected ',' or '") + close + "'");
    if (budget_ != nullptr) budget_->poll();
    Datum item = value(item_shape(expected, count, rest_.starts_with('[')), depth + 1);
    close == ']' ? list.add(std::move(item)) : members.push_back(std::move(item));
    comma = accept(',');
  }
  if (close == ']') return std::move(list).finish();
  return members.size() == 1 && !comma ? members[0] : Datum::tuple(std::move(members));
}

Datum LiteralReader::braced(const Shape& expected, int depth) {
  const bool is_set = expected.kind == Shape::Kind::Set;
  const Shape& element = expected.element();
  std::vector<Datum> items;
  ++braces_;
  for (bool comma = true; !accept('}'); comma = accept(',')) {
    if (at_end() || !comma) throw error("expected ',' or '}'");
    if (budget_ != nullptr) budget_->poll();
    items.push_back(value(is_set ? &element : &element.items.front(), depth + 1));
    if (is_set) continue;
    if (!accept(':')) throw error("expected ':'").hint("a dict is written {1: 2, 3: 4}");
    items.back() = Datum::tuple({items.back(), value(&element.items.back(), depth + 1)});
  }
  --braces_;
  return Datum::list(std::move(items), is_set ? Datum::Kind::Set : Datum::Kind::Dict);
}

Datum LiteralReader::scalar() {
  const std::string_view word = bare_word().substr(0, has_comments_ ? bare_word().find('#') : std::string_view::npos);
  const bool truth = word == "True" || word == "true";
  const bool is_bool = truth || word == "False" || word == "false";
  const std::optional<std::int64_t> number = integer(word);
  if (!is_bool && !number) {
    throw error("'" + abbreviate(word, 40) + "' is not a 64-bit integer")
        .hint("write a literal such as 12, 10**18, True, \"text\", [1, 2] or (1, 2)");
  }
  rest_.remove_prefix(word.size());
  return is_bool ? Datum::truth(truth) : Datum(*number);
}

Datum LiteralReader::read_whole(const Shape& expected) {
  has_comments_ = true;
  may_be_bare_text_ = holds_text(expected) && !is_file_of_quoted_text(text_);
  Datum value = read(expected);
  if (!at_end()) throw error("expected one value").hint("a list is written [1, 2, 3]");
  return value;
}

Datum read_literal(std::string_view text, const Shape& expected, const std::string& origin, const Budget* budget) {
  return LiteralReader(text, origin, budget).read_whole(expected);
}

}  // namespace zermelo
