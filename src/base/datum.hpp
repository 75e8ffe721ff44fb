#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "zermelo/values.hpp"

namespace zermelo {

/// The opponent's view.
inline Outcome operator-(Outcome outcome) { return static_cast<Outcome>(-static_cast<int>(outcome)); }
inline Outcome outcome_of_margin(std::int64_t margin) {
  return margin > 0 ? Outcome::Win : margin < 0 ? Outcome::Lose : Outcome::Draw;
}
const char* name_of(Outcome outcome);

/// A value of the rules language outside generated code. Copies share their contents until one is changed.
class Datum {
 public:
  /// A set's items ascend, and a dict's are pairs. The length of a VariableTuple is not part of its type.
  enum class Kind : std::uint8_t { Int, Bool, Outcome, Text, List, Tuple, VariableTuple, Set, Dict };

  class ListBuilder;

  Datum() = default;
  Datum(std::int64_t number, Kind kind = Kind::Int) : kind_(kind), number_(number) {}
  static Datum truth(bool value) { return {value ? 1 : 0, Kind::Bool}; }
  static Datum of(Outcome outcome) { return {static_cast<std::int64_t>(outcome), Kind::Outcome}; }
  static Datum of(std::string text);
  static Datum list(std::vector<Datum> items, Kind kind = Kind::List);
  static Datum tuple(std::vector<Datum> items) { return list(std::move(items), Kind::Tuple); }

  Kind kind() const { return kind_; }
  bool is_scalar() const { return kind_ == Kind::Int || kind_ == Kind::Bool || kind_ == Kind::Outcome; }
  bool is_text() const { return kind_ == Kind::Text; }
  bool is_list() const { return kind_ == Kind::List; }

  std::int64_t number() const { return number_; }
  const std::string& text() const;
  const std::vector<Datum>& items() const;
  std::vector<Datum>& edit_items();
  const Datum& operator[](std::size_t index) const { return items()[index]; }
  /// Items, or bytes of text.
  std::size_t size() const;
  /// How many values it is made of, itself included.
  std::size_t weight() const;
  /// Unlike `items`, leaves a packed list packed.
  void for_each_item(const std::function<void(const Datum&)>& visit) const;

  /// Lexicographic, with True equal to 1.
  std::strong_ordering operator<=>(const Datum& other) const;
  bool operator==(const Datum& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Contents;

  Kind kind_ = Kind::Int;
  std::int64_t number_ = 0;
  std::shared_ptr<Contents> contents_;
};

/// Makes a list. A large one is packed into a few bytes for each number, until somebody asks for its `items`.
class Datum::ListBuilder {
 public:
  void add(Datum item);
  /// If the list turns out to be packed exactly as `like` is, the two share their contents.
  Datum finish(const Datum& like = {}) &&;

 private:
  std::vector<Datum> items_;
  std::string packed_;
  std::size_t count_ = 0;
  std::size_t weight_ = 1;
};

inline bool is_true(const Datum& value) { return value.is_scalar() ? value.number() != 0 : value.size() != 0; }
/// A list's items, a tuple's members, a dict's keys or a text's letters.
std::vector<Datum> elements_of(const Datum& sequence);

Datum set_of(std::vector<Datum> items);
/// A key keeps the place of its first pair, and the value of its last.
Datum dict_of(const std::vector<Datum>& pairs);

/// As a literal of the rules language, with text in the given quotes.
std::string literal_text(const Datum& datum, char quote = '"');
std::string quoted(const std::string& text, char quote = '"');
/// "[a, b]", "(a, b)" or "{a, b}".
std::string bracketed(const std::vector<std::string>& items, Datum::Kind kind);

// How moves and positions are written.
/// "knock(2, 3)", or just the name.
std::string call_text(const std::string& name, const std::vector<Datum>& values);
/// "3 [1, 2]".
std::string fields_text(const std::vector<Datum>& values);
/// "3 + 2 turn=1", or "none".
std::string sum_text(const std::vector<std::string>& parts, std::int64_t turn);

}  // namespace zermelo
