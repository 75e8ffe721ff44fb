#include "ir/vm/conversion.hpp"

#include "base/runtime/wire.hpp"

namespace zermelo::vm {
namespace {

/// The type of a tuple's member, or of any item of a list.
const ir::Type& item_type(const ir::Type& whole, i64 index) {
  return whole.items[whole.is_tuple() ? static_cast<std::size_t>(index) : 0];
}

Value text_of(std::string_view bytes) {
  return value_from(zr::Span<zr::u8>{reinterpret_cast<const zr::u8*>(bytes.data()), std::ssize(bytes)});
}

}  // namespace

Object::Kind container_of(const ir::Type& type) {
  if (type.is_set()) return Object::Kind::Set;
  if (type.is_dict()) return Object::Kind::Dict;
  return type.container() == ir::Type::Flavour::Deque ? Object::Kind::Deque : Object::Kind::List;
}

Value held_as(Object::Kind container, const Value& list) {
  const zr::Span<Value> items = items_of(list);
  if (container == Object::Kind::List) return list;
  if (container == Object::Kind::Deque) return boxed(zr::own<Deque>(items));
  if (container == Object::Kind::Set) return boxed(zr::own<Set>(items));
  Dict dict;
  for (i64 i = 0; i < items.size(); ++i) dict.append({item_of(items[i], 0), {item_of(items[i], 1), {}}});
  return boxed(zr::moved(dict));
}

Value list_of(const Value& collection, bool takes_pairs) {
  List items;
  const i64 size = size_of(collection);
  items.reserve(size);
  for (i64 i = 0; i < size; ++i) items.append(takes_pairs ? element_of(collection, i) : item_of(collection, i));
  return boxed(zr::moved(items));
}

bool needs_conversion(const ir::Type& from, const ir::Type& to) {
  if (!(from.is_list() || from.is_tuple()) || !(to.is_list() || to.is_tuple())) return false;
  if (container_of(from) != container_of(to) || (from.is_list() && to.is_tuple())) return true;
  for (i64 i = 0; i < std::ssize(from.items); ++i) {
    if (needs_conversion(item_type(from, i), item_type(to, i))) return true;
  }
  return false;
}

Value converted(const Value& value, const ir::Type& from, const ir::Type& to, u32 site) {
  if (!needs_conversion(from, to)) return value;
  const i64 size = size_of(value);
  if (to.is_tuple()) zr::check(size == std::ssize(to.items), site, zr::Fault::Unpack, size, std::ssize(to.items));
  List items;
  items.reserve(size);
  for (i64 i = 0; i < size; ++i)
    items.append(converted(element_of(value, i), item_type(from, i), item_type(to, i), site));
  Value result = held_as(container_of(to), boxed(zr::moved(items)));
  if (from.is_dict() && to.is_dict())
    to_change<Dict>(result).fallback = converted(to_read<Dict>(value).fallback, from.mapped(), to.mapped(), site);
  return result;
}

Value value_of(const Datum& datum, const ir::Type& type) {
  if (datum.is_scalar()) return datum.number();
  if (datum.is_text()) return text_of(datum.text());
  List items;
  datum.for_each_item([&](const Datum& item) { items.append(value_of(item, item_type(type, items.size()))); });
  return held_as(container_of(type), boxed(zr::moved(items)));
}

void send(zr::List<i64>& wire, const Value& value, const ir::Type& type) {
  if (type.is_scalar()) return wire.append(value.number);
  if (type.is_text()) return zr::flatten(wire, Numbers<char8_t>{&value});
  const i64 size = size_of(value);
  if (!type.is_tuple()) wire.append(size);
  for (i64 i = 0; i < size; ++i) send(wire, element_of(value, i), item_type(type, i));
}

Value received(const i64*& wire, const ir::Type& type) {
  if (type.is_scalar()) return *wire++;
  if (type.is_text()) return value_from(zr::receive<zr::Text>(wire));
  const i64 size = type.is_tuple() ? std::ssize(type.items) : *wire++;
  List items;
  items.reserve(size);
  for (i64 i = 0; i < size; ++i) items.append(received(wire, item_type(type, i)));
  return held_as(container_of(type), boxed(zr::moved(items)));
}

}  // namespace zermelo::vm
