#include "language/type.hpp"

#include <algorithm>

#include "language/limits.hpp"

namespace zermelo::lang {
namespace {

using Flavour = Type::Flavour;

int member_count(const Type& type, int depth) {
  int count = depth > kDeepestType ? kLargestType + 1 : 1;
  for (const Type& item : type.items) count = std::min(count + member_count(item, depth + 1), kLargestType + 1);
  return count;
}

const char* name_of(Flavour flavour) {
  switch (flavour) {
    case Flavour::List: return "list";
    case Flavour::Tuple: return "tuple";
    case Flavour::Deque: return "deque";
    case Flavour::Iterator: return "iterator";
    case Flavour::Set: return "set";
    case Flavour::FrozenSet: return "frozenset";
    case Flavour::Dict: return "dict";
    case Flavour::Counter: return "Counter";
    case Flavour::DefaultDict: return "defaultdict";
  }
  return "";
}

std::optional<Type> join_as_any_length(const Type& a, const Type& b) {
  const std::optional<Type> first = element_of(a);
  const std::optional<Type> second = element_of(b);
  const std::optional<Type> element = first && second ? join(*first, *second) : std::nullopt;
  return element ? std::optional(Type::list_of(*element, Flavour::Tuple)) : std::nullopt;
}

}  // namespace

Flavour Type::container() const {
  switch (flavour) {
    case Flavour::Tuple: return Flavour::List;
    case Flavour::Iterator: return Flavour::Deque;
    case Flavour::FrozenSet: return Flavour::Set;
    case Flavour::Counter:
    case Flavour::DefaultDict: return Flavour::Dict;
    default: return flavour;
  }
}

std::string type_text(const Type& type) {
  if (type.is_list()) {
    const bool is_empty = (type.is_dict() ? type.key() : type.element()).is_never();
    return name_of(type.flavour) + (is_empty ? "" : " of " + type_text(type.element()));
  }
  if (type.is_tuple()) {
    std::vector<std::string> members;
    for (const Type& member : type.items) members.push_back(type_text(member));
    return bracketed(members, Datum::Kind::Tuple);
  }
  switch (type.kind) {
    case Type::Kind::None: return "nothing";
    case Type::Kind::Bool: return "bool";
    case Type::Kind::Int: return "int";
    case Type::Kind::Outcome: return "outcome";
    case Type::Kind::Value: return "value";
    case Type::Kind::Text: return "str";
    case Type::Kind::Position: return "position";
    case Type::Kind::Move: return "move";
    default: return "unknown";
  }
}

std::optional<Type> join(const Type& a, const Type& b) {
  if (a.is_never()) return b;
  if (b.is_never()) return a;
  if (a.is_number() && b.is_number()) return a == b ? a : kInt;
  if ((a == kValue && b.is_number()) || (a.is_number() && b == kValue)) return kValue;
  if (a.kind != b.kind || a.items.size() != b.items.size())
    return a.is_any_tuple() && b.is_any_tuple() ? join_as_any_length(a, b) : std::nullopt;
  if (a.flavour != b.flavour && !(a.is_set() && b.is_set())) return std::nullopt;
  Type joined{a.kind, {}, a.flavour == b.flavour ? a.flavour : Flavour::Set};
  for (std::size_t i = 0; i < a.items.size(); ++i) {
    std::optional<Type> item = join(a.items[i], b.items[i]);
    if (!item) return std::nullopt;
    joined.items.push_back(std::move(*item));
  }
  return joined;
}

bool fits(const Type& given, const Type& declared) {
  if (given.is_never() || (given.is_number() && declared.is_number())) return true;
  const auto fits_member = [&](const Type& member) { return fits(given.element(), member); };
  const auto fits_element = [&](const Type& member) { return fits(member, declared.element()); };
  if (given.is(Flavour::Tuple) && declared.is_tuple()) return std::ranges::all_of(declared.items, fits_member);
  if (given.is_tuple() && declared.is(Flavour::Tuple)) return std::ranges::all_of(given.items, fits_element);
  const bool is_alike = given.container() == declared.container() || (given.is_plain_list() && declared.is_set());
  return given.kind == declared.kind && is_alike && std::ranges::equal(given.items, declared.items, fits);
}

std::optional<Type> element_of(const Type& type) {
  if (type.is_never() || type.is_text()) return type;
  if (type.is_dict()) return type.key();
  if ((!type.is_list() && !type.is_tuple()) || type.is(Flavour::Iterator)) return std::nullopt;
  std::optional<Type> element = kNever;
  for (const Type& item : type.items) element = element ? join(*element, item) : std::nullopt;
  return element;
}

bool mentions(const Type& type, Type::Kind kind) {
  return type.is(kind) || std::ranges::any_of(type.items, [&](const Type& item) { return mentions(item, kind); });
}

bool mentions(const Type& type, Flavour container) {
  return (type.is_list() && type.container() == container) ||
         std::ranges::any_of(type.items, [&](const Type& item) { return mentions(item, container); });
}

bool mentions_variable_tuple(const Type& type) {
  return type.is(Flavour::Tuple) || std::ranges::any_of(type.items, mentions_variable_tuple);
}

int list_depth(const Type& type) { return type.is_plain_list() ? 1 + list_depth(type.element()) : 0; }

bool is_too_large(const Type& type) { return member_count(type, 0) > kLargestType; }

Shape shape_of(const Type& type) {
  Shape shape;
  if (type.is(Type::Kind::Bool)) shape.kind = Shape::Kind::Bool;
  if (type.is_text()) shape.kind = Shape::Kind::Text;
  if (type.is_list())
    shape.kind = type.is_set() ? Shape::Kind::Set : type.is_dict() ? Shape::Kind::Dict : Shape::Kind::List;
  if (type.is_tuple()) shape.kind = Shape::Kind::Tuple;
  for (const Type& item : type.items) shape.items.push_back(shape_of(item));
  return shape;
}

Datum::Kind datum_kind(const Type& collection) {
  using Kind = Datum::Kind;
  if (collection.is_any_tuple()) return collection.is_tuple() ? Kind::Tuple : Kind::VariableTuple;
  return collection.is_set() ? Kind::Set : collection.is_dict() ? Kind::Dict : Kind::List;
}

Datum retagged(const Datum& datum, const Type& type) {
  if (type.is_number()) return type.is(Type::Kind::Bool) ? Datum::truth(datum.number() != 0) : Datum(datum.number());
  if (type.items.empty() || (type.is_tuple() && datum.size() != type.items.size())) return datum;
  std::vector<Datum> items;
  items.reserve(datum.size());
  for (const Datum& item : datum.items())
    items.push_back(retagged(item, type.items[type.is_list() ? 0 : items.size()]));
  return type.is_set() ? set_of(std::move(items)) : Datum::list(std::move(items), datum_kind(type));
}

}  // namespace zermelo::lang
