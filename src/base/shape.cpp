#include "base/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/error.hpp"
#include "base/runtime/integers.hpp"
#include "base/runtime/rotation.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

using Kind = Shape::Kind;

int list_depth(const Shape& shape) {
  return shape.is_collection() ? (shape.kind == Kind::Grid ? 2 : 1) + list_depth(shape.element()) : 0;
}

int list_depth(const Datum& value) {
  if (!value.is_list() && value.kind() != Datum::Kind::VariableTuple) return 0;
  int deepest = 0;
  for (const Datum& item : value.items()) deepest = std::max(deepest, list_depth(item));
  return deepest + 1;
}

Datum repeated(const Datum& value, std::int64_t count) {
  return Datum::list(std::vector<Datum>(static_cast<std::size_t>(count), value));
}

class Conformer {
 public:
  Conformer(const Shape& whole, const std::string& owner) : whole_(whole), owner_(owner) {}

  Datum filled(const Datum& value, const Shape& shape) const {
    if (!shape.is_sized() || list_depth(value) >= list_depth(shape)) return checked(value, shape);
    try {
      if (list_depth(value) > 0)
        return checked(value, shape);  // with empty lists in it, a whole value looks shallower than it is
    } catch (const Error&) {
    }
    const Datum element = filled(value, shape.element());
    return repeated(shape.kind == Kind::Grid ? repeated(element, shape.columns) : element, shape.size);
  }

  Datum checked(const Datum& value, const Shape& shape) const {
    if (shape.kind == Kind::Text) {
      if (!value.is_text()) refuse(value, "is not text");
      return value;
    }
    if (shape.kind == Kind::Tuple) return tuple(value, shape);
    if (shape.kind == Kind::Grid) return grid(value, shape);
    if (shape.is_collection()) return collection(value, shape);
    if (!value.is_scalar()) refuse(value, "is not a number");
    if (shape.is_bounded() && (value.number() < shape.low || value.number() > shape.high)) {
      refuse(value, fmt::format("is outside {}..{}", shape.low, shape.high));
    }
    return {value.number(), shape.kind == Kind::Bool ? Datum::Kind::Bool : Datum::Kind::Int};
  }

 private:
  [[noreturn]] void refuse(const Datum& value, const std::string& reason) const {
    throw bad_input(fmt::format("{} {}, and {} is declared as {}", abbreviate(literal_text(value)), reason, owner_,
                                shape_text(whole_)));
  }

  Datum tuple(const Datum& value, const Shape& shape) const {
    if (value.is_scalar() || value.is_text() || value.size() != shape.items.size()) {
      refuse(value, fmt::format("is not a tuple of {}", shape.items.size()));
    }
    std::vector<Datum> members;
    members.reserve(value.size());
    for (std::size_t i = 0; i < value.size(); ++i) members.push_back(checked(value[i], shape.items[i]));
    return Datum::tuple(std::move(members));
  }

  void check_length(const Datum& value, std::int64_t size, const char* noun) const {
    if (!value.is_list() && value.kind() != Datum::Kind::VariableTuple) refuse(value, "is not a list");
    if (size != Shape::kAnySize && std::cmp_not_equal(value.size(), size)) {
      refuse(value, fmt::format("has {} instead of {}", counted(value.size(), noun), size));
    }
  }

  std::vector<Datum> elements(const Datum& value, const Shape& element, std::int64_t size) const {
    check_length(value, size, "element");
    std::vector<Datum> items;
    items.reserve(value.size());
    for (const Datum& item : value.items()) items.push_back(checked(item, element));
    return items;
  }

  Datum grid(const Datum& value, const Shape& shape) const {
    check_length(value, shape.size, "row");
    std::vector<Datum> rows;
    for (const Datum& row : value.items()) {
      const std::int64_t columns = rows.empty() ? shape.columns : std::ssize(rows.front().items());
      rows.push_back(Datum::list(elements(row, shape.element(), columns)));
    }
    return Datum::list(std::move(rows));
  }

  Datum keyed(const Datum& value, const Shape& shape) const {
    const bool is_set = shape.kind == Kind::Set;
    const Datum::Kind own = is_set ? Datum::Kind::Set : Datum::Kind::Dict;
    if (value.kind() != own && !value.is_list() && value.kind() != Datum::Kind::VariableTuple)
      refuse(value, is_set ? "is not a set" : "is not a dict");
    std::vector<Datum> items;
    value.for_each_item([&](const Datum& item) { items.push_back(checked(item, shape.element())); });
    if (is_set) return set_of(std::move(items));
    Datum dict = dict_of(items);
    if (!shape.keeps_order) std::sort(dict.edit_items().begin(), dict.edit_items().end());
    return dict;
  }

  Datum collection(const Datum& value, const Shape& shape) const {
    if (shape.kind == Kind::List) {
      check_length(value, shape.size, "element");
      Datum::ListBuilder list;
      value.for_each_item([&](const Datum& item) { list.add(checked(item, shape.element())); });
      return std::move(list).finish(value);
    }
    if (shape.is_keyed()) return keyed(value, shape);
    std::vector<Datum> items = elements(value, shape.element(), shape.size);
    if (shape.kind == Kind::Bag) std::sort(items.begin(), items.end());
    if (shape.kind == Kind::Ring) {
      const auto order = [](const Datum& a, const Datum& b) { return a < b ? -1 : b < a ? 1 : 0; };
      std::rotate(items.begin(), items.begin() + zr::least_rotation(items.data(), std::ssize(items), order),
                  items.end());
    }
    return Datum::list(std::move(items));
  }

  const Shape& whole_;
  const std::string& owner_;
};

}  // namespace

std::optional<unsigned> Shape::bitmap_size() const {
  if (kind != Kind::Set || !element().is_bounded()) return std::nullopt;
  if (element().high < element().low) return 0;
  const std::uint64_t span = zr::span_of(element().low, element().high);
  return span < 64 ? std::optional(static_cast<unsigned>(span) + 1) : std::nullopt;
}

std::uint64_t bitmap_of(const Datum& set, const Shape& shape) {
  std::uint64_t bitmap = 0;
  for (const Datum& item : set.items()) bitmap |= std::uint64_t{1} << zr::span_of(shape.element().low, item.number());
  return bitmap;
}

Datum set_from_bitmap(std::uint64_t bitmap, const Shape& shape) {
  const Datum::Kind kind = shape.element().kind == Kind::Bool ? Datum::Kind::Bool : Datum::Kind::Int;
  std::vector<Datum> items;
  for (; bitmap != 0; bitmap &= bitmap - 1) items.emplace_back(shape.element().low + std::countr_zero(bitmap), kind);
  return Datum::list(std::move(items), Datum::Kind::Set);
}

const char* name_of(Kind kind) {
  switch (kind) {
    case Kind::Int: return "int";
    case Kind::Bool: return "bool";
    case Kind::Range: return "range";
    case Kind::Text: return "str";
    case Kind::List: return "list";
    case Kind::Bag: return "bag";
    case Kind::Ring: return "ring";
    case Kind::Grid: return "grid";
    case Kind::Tuple: return "tuple";
    case Kind::Set: return "set";
    case Kind::Dict: return "dict";
  }
  return "";
}

std::string shape_text(const Shape& shape) {
  if (shape.kind == Kind::Range) return fmt::format("{}..{}", shape.low, shape.high);
  if (shape.kind == Kind::Tuple) {
    std::vector<std::string> members;
    for (const Shape& member : shape.items) members.push_back(shape_text(member));
    return "(" + join(members, ", ") + ")";
  }
  std::string text = name_of(shape.kind);
  if (shape.is_sized()) {
    text +=
        shape.kind == Kind::Grid ? fmt::format("[{}, {}]", shape.size, shape.columns) : fmt::format("[{}]", shape.size);
  }
  return shape.is_collection() ? text + " of " + shape_text(shape.element()) : text;
}

Datum conform(const Datum& value, const Shape& shape, const std::string& owner, Filling filling) {
  const Conformer conformer(shape, owner);
  return filling == Filling::Allowed ? conformer.filled(value, shape) : conformer.checked(value, shape);
}

}  // namespace zermelo
