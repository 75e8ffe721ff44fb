#include "ir/vm/collections.hpp"

#include <algorithm>
#include <stdexcept>

namespace zermelo::vm {
namespace {

using ir::Edit;

/// A list or a deque.
template <class Items>
void edit_sequence(Edit kind, Items& items, Arguments given, u32 site) {
  const auto place_of_item = [&] { return zr::found(zr::find(items, given[0]), site); };
  switch (kind) {
    case Edit::Append: return items.append(given[0]);
    case Edit::Extend: return items.extend(items_of(given[0]));
    case Edit::Insert: return items.insert(zr::clamp_index(given[0].number, items.size()), given[1]);
    case Edit::Erase: items.take(zr::offset(given[0].number, items.size(), site)); return;
    case Edit::Remove: items.take(place_of_item()); return;
    case Edit::Replace: items[place_of_item()] = given[1]; return;
    case Edit::Reverse: return zr::reverse(items.data(), items.size());
    default: throw std::logic_error("a sequence has no such edit");
  }
}

void edit_list(Edit kind, List& items, Arguments given, u32 site) {
  const auto bound = [&](std::size_t at) { return zr::Bound{given[at].number, given[at + 1].number != 0}; };
  switch (kind) {
    case Edit::Sort: return zr::sort(items, given[0].number);
    case Edit::DeleteSlice: return zr::delete_slice(items, bound(0), bound(2), given[4].number);
    case Edit::AssignSlice:
      return zr::assign_slice(items, to_read<List>(given[5]), bound(0), bound(2), given[4].number, site);
    default: return edit_sequence(kind, items, given, site);
  }
}

void edit_set(Edit kind, Set& items, Arguments given) {
  switch (kind) {
    case Edit::Append: return items.append(given[0]);
    case Edit::Extend: return items.extend(items_of(given[0]));
    case Edit::Discard: return items.discard(given[0]);
    default: throw std::logic_error("a set has no such edit");
  }
}

/// An Ensure always comes with its value.
void edit_dict(Edit kind, Dict& pairs, Arguments given) {
  const auto append = [&](const Value& pair) { pairs.append({item_of(pair, 0), {item_of(pair, 1), {}}}); };
  switch (kind) {
    case Edit::Append: return append(given[0]);
    case Edit::Extend:
      for (i64 i = 0; i < size_of(given[0]); ++i) append(item_of(given[0], i));
      return;
    case Edit::Discard: return pairs.discard(given[0]);
    case Edit::Ensure: return pairs.ensure(given[0], given[1]);
    default: throw std::logic_error("a dict has no such edit");
  }
}

}  // namespace

void edit(Edit kind, Object::Kind container, Value& place, Arguments given, u32 site) {
  if (container == Object::Kind::List) return edit_list(kind, to_change<List>(place), given, site);
  if (container == Object::Kind::Deque) return edit_sequence(kind, to_change<Deque>(place), given, site);
  if (container == Object::Kind::Set) return edit_set(kind, to_change<Set>(place), given);
  edit_dict(kind, to_change<Dict>(place), given);
}

Value made_list(Arguments items, u32 count) {
  List list;
  list.reserve(count);
  for (u32 i = 0; i < count; ++i) list.append(items[i]);
  return boxed(zr::moved(list));
}

Value concatenated(Arguments pieces, u32 count) {
  i64 size = 0;
  for (u32 i = 0; i < count; ++i) size += size_of(pieces[i]);
  List list;
  list.reserve(size);
  for (u32 i = 0; i < count; ++i) list.extend(items_of(pieces[i]));
  return boxed(zr::moved(list));
}

Value matches(const Value& index, const Value& key) {
  const zr::Span<Value> pairs = items_of(index);
  const auto key_of = [](const Value& pair) -> const Value& { return item_of(pair, 0); };
  const Value* end = pairs.data() + pairs.size();
  const Value* first = std::ranges::lower_bound(pairs.data(), end, key, less, key_of);
  const Value* last = std::ranges::upper_bound(first, end, key, less, key_of);
  return value_from(zr::Span<Value>{first, last - first});
}

Value combined(ir::Op op, const Value& a, const Value& b) {
  if (op == ir::Op::Union) return boxed(zr::combine<Set, '|'>(to_read<Set>(a), to_read<Set>(b)));
  if (op == ir::Op::Intersection) return boxed(zr::combine<Set, '&'>(to_read<Set>(a), to_read<Set>(b)));
  if (op == ir::Op::Difference) return boxed(zr::combine<Set, '-'>(to_read<Set>(a), to_read<Set>(b)));
  return boxed(zr::combine<Set, '^'>(to_read<Set>(a), to_read<Set>(b)));
}

bool has_key(const Value& keyed, const Value& key) {
  return holds<Dict>(keyed) ? to_read<Dict>(keyed).find(key) != nullptr : to_read<Set>(keyed).find(key) != nullptr;
}

const Value& looked_up(const Dict& dict, const Value& key, bool is_number, u32 site) {
  const auto* pair = dict.find(key);
  if (pair == nullptr) zr::fail(site, is_number ? zr::Fault::MissingNumber : zr::Fault::MissingKey, key.number);
  return pair->tail.head;
}

}  // namespace zermelo::vm
