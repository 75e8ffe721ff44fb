#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "base/shape.hpp"

namespace zermelo::lang {

/// The static type of an expression. `Never` has no values: it is the element type of `[]`, and inference starts
/// from it. An expression of that type faults or is never reached. `None` is what a statement-like call gives.
struct Type {
  enum class Kind : std::uint8_t { Never, None, Bool, Int, Outcome, Value, Text, List, Tuple, Position, Move };

  /// Every collection of run-time length is of kind List. A dict's element is a pair.
  enum class Flavour : std::uint8_t { List, Tuple, Deque, Iterator, Set, FrozenSet, Dict, Counter, DefaultDict };

  Kind kind = Kind::Never;
  std::vector<Type> items;  // a tuple's members, or a list's element
  Flavour flavour = Flavour::List;

  static Type of(Kind kind) { return {kind, {}}; }
  static Type list_of(Type element, Flavour flavour = Flavour::List) {
    return {Kind::List, {std::move(element)}, flavour};
  }
  static Type tuple_of(std::vector<Type> members) { return {Kind::Tuple, std::move(members)}; }

  /// How it is held: as a List, a Deque, a Set or a Dict.
  Flavour container() const;
  bool is(Kind wanted) const { return kind == wanted; }
  bool is_never() const { return kind == Kind::Never; }
  bool is_number() const { return kind == Kind::Int || kind == Kind::Bool; }
  bool is_scalar() const {
    return is_number() || is_never() || kind == Kind::None || kind == Kind::Outcome || kind == Kind::Value;
  }
  bool is_list() const { return kind == Kind::List; }
  bool is_text() const { return kind == Kind::Text; }
  bool is_tuple() const { return kind == Kind::Tuple; }
  bool is_sequence() const { return is_list() || is_text(); }
  bool is(Flavour wanted) const { return is_list() && flavour == wanted; }
  bool is_plain_list() const { return is_list() && container() == Flavour::List; }
  bool is_any_tuple() const { return is_tuple() || is(Flavour::Tuple); }
  bool is_set() const { return container() == Flavour::Set; }
  bool is_dict() const { return container() == Flavour::Dict; }
  bool is_keyed() const { return is_set() || is_dict(); }
  bool is_mutable() const { return is_list() && !is(Flavour::Tuple) && !is(Flavour::FrozenSet); }
  const Type& element() const { return items.front(); }
  /// Of a set or a dict.
  const Type& key() const { return is_dict() ? element().items[0] : element(); }
  const Type& mapped() const { return element().items[1]; }

  bool operator==(const Type& other) const = default;
};

inline const Type kNever = Type::of(Type::Kind::Never);
inline const Type kNone = Type::of(Type::Kind::None);
inline const Type kBool = Type::of(Type::Kind::Bool);
inline const Type kInt = Type::of(Type::Kind::Int);
inline const Type kOutcome = Type::of(Type::Kind::Outcome);
inline const Type kValue = Type::of(Type::Kind::Value);
inline const Type kText = Type::of(Type::Kind::Text);
inline const Type kPosition = Type::of(Type::Kind::Position);
inline const Type kMove = Type::of(Type::Kind::Move);

inline Type dict_type(Type key, Type mapped, Type::Flavour flavour = Type::Flavour::Dict) {
  return Type::list_of(Type::tuple_of({std::move(key), std::move(mapped)}), flavour);
}

std::string type_text(const Type& type);

/// The least type that holds the values of both; a bool widens to an int, an int to a value, and tuples of different
/// lengths to a tuple of any length.
std::optional<Type> join(const Type& a, const Type& b);

/// Whether a value of type `given` can be stored where `declared` is fixed. Ints and bools are checked when stored.
bool fits(const Type& given, const Type& declared);

/// What a loop over `type` gives: a list's elements, a dict's keys, a text's letters or a tuple's members.
std::optional<Type> element_of(const Type& type);

bool mentions(const Type& type, Type::Kind kind);
bool mentions(const Type& type, Type::Flavour container);
bool mentions_variable_tuple(const Type& type);
int list_depth(const Type& type);
bool is_too_large(const Type& type);

/// The shape with no bounds that holds the values of `type`, which must not mention outcomes, positions or moves.
Shape shape_of(const Type& type);

Datum::Kind datum_kind(const Type& collection);

/// Marks each number in `datum` as `type` says: an int variable that was given True prints as 1.
Datum retagged(const Datum& datum, const Type& type);

}  // namespace zermelo::lang
