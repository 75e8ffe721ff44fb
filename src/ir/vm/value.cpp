#include "ir/vm/value.hpp"

#include <algorithm>

namespace zermelo::vm {
namespace {

template <class Contents>
void destroy_box(Object* object) {
  auto* box = static_cast<Box<Contents>*>(object);
  box->~Box();
  zr::host->release(box, kSizeClassOf<Contents>);
}

}  // namespace

void destroy(Object* object) {
  switch (object->kind) {
    case Object::Kind::List: return destroy_box<List>(object);
    case Object::Kind::Deque: return destroy_box<Deque>(object);
    case Object::Kind::Set: return destroy_box<Set>(object);
    case Object::Kind::Dict: return destroy_box<Dict>(object);
    case Object::Kind::Choices: return destroy_box<Choices>(object);
    case Object::Kind::Wide: return destroy_box<ir::Wide>(object);
  }
}

i64 size_of_other(const Value& collection) {
  if (holds<Deque>(collection)) return contents_of<Deque>(collection).size();
  if (holds<Set>(collection)) return contents_of<Set>(collection).size();
  return holds<Dict>(collection) ? contents_of<Dict>(collection).size() : 0;
}

const Value& item_of_other(const Value& collection, i64 index) {
  if (holds<Deque>(collection)) return contents_of<Deque>(collection)[index];
  if (holds<Set>(collection)) return contents_of<Set>(collection)[index];
  return contents_of<Dict>(collection)[index].head;
}

Value element_of(const Value& collection, i64 index) {
  if (!holds<Dict>(collection)) return item_of(collection, index);
  const auto& pair = contents_of<Dict>(collection)[index];
  return tuple_of({pair.head, pair.tail.head});
}

Value tuple_of(std::initializer_list<Value> members) {
  return value_from(zr::Span<Value>{members.begin(), std::ssize(members)});
}

Value wide_value(ir::Wide number) {
  if (ir::fits_64_bits(number)) return static_cast<i64>(number);
  Value value = boxed(number);
  value.number = number < 0 ? INT64_MIN : INT64_MAX;
  return value;
}

int compare_objects(const Value& a, const Value& b) {
  if (holds<List>(a) && holds<List>(b)) return zr::compare(items_of(a), items_of(b));
  if (holds<ir::Wide>(a) || holds<ir::Wide>(b)) return zr::compare(wide_of(a), wide_of(b));
  for (i64 i = 0; i < std::min(size_of(a), size_of(b)); ++i) {
    if (const int sign = compare(element_of(a, i), element_of(b, i))) return sign;
  }
  return zr::compare(size_of(a), size_of(b));
}

/// An empty collection hashes as 0 does, since it need have no object.
u64 hashed_object(const Value& value, u64 state) {
  const i64 size = size_of(value);
  if (size == 0) return zr::hashed(value.number, state);
  for (i64 i = 0; i < size; ++i) state = hashed(item_of(value, i), state);
  return state;
}

}  // namespace zermelo::vm
