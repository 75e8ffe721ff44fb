#pragma once

#include "base/runtime/bits.hpp"
#include "base/runtime/list.hpp"

// The parts of a key that take a loop. src/ir/keys/packing.hpp describes the format.
namespace zr {

template <class S>
ZR_INLINE void put_ints(auto& writer, const S& values) {
  u64 all = 0;
  for (i64 i = 0; i < values.size(); ++i) all |= zigzag(values[i]);
  const u32 width = width_for(all);
  writer.put_width(width);
  for (i64 i = 0; i < values.size(); ++i) writer.put(zigzag(values[i]), width);
}

template <class S>
ZR_INLINE void get_ints(Reader& reader, S& values, i64 size) {
  const u32 width = reader.get_width();
  values.reserve(size);
  for (i64 i = 0; i < size; ++i) values.append(unzigzag(reader.get(width)));
}

template <class S>
void put_bag(auto& writer, const S& sorted, const Extent& bag, const Extent& element) {
  if (bag.bag.term == nullptr) {
    for (i64 i = 0; i < bag.size; ++i) writer.put(span_of(element.low, sorted[i]), element.bits);
    return;
  }
  const i64 values = element.high - element.low + 1;
  u64 rank = 0;
  for (i64 i = 0; i < bag.size; ++i) rank += bag.bag.term[i * values + (sorted[i] - element.low)];
  writer.put(rank, bag.bits);
}

inline void get_bag(Reader& reader, List<i64>& sorted, const Extent& bag, const Extent& element) {
  const bool ranked = bag.bag.term != nullptr;
  for (i64 i = 0; i < bag.size; ++i) sorted.append(ranked ? 0 : reader.get_range(element.low, element.bits));
  if (!ranked) return;
  const i64 values = element.high - element.low + 1;
  u64 rank = reader.get(bag.bits);
  for (i64 i = bag.size - 1, code = values - 1; i >= 0; --i) {
    while (bag.bag.term[i * values + code] > rank) --code;
    rank -= bag.bag.term[i * values + code];
    sorted[i] = code + element.low;
  }
}

template <class S>
void put_set(auto& writer, const S& items, const Extent& set, const Extent& element) {
  u64 bitmap = 0;
  if (set.bits == kNoBitmap) writer.put_size(static_cast<u64>(items.size()));
  for (i64 i = 0; i < items.size(); ++i) {
    const u64 code = span_of(element.low, items[i]);
    set.bits == kNoBitmap ? writer.put(code, element.bits) : void(bitmap |= u64{1} << code);
  }
  if (set.bits != kNoBitmap) writer.put(bitmap, set.bits);
}

template <class S>
void get_set(Reader& reader, S& items, const Extent& set, const Extent& element) {
  if (set.bits == kNoBitmap) {
    for (u64 count = reader.get_size(); count > 0; --count) items.append(reader.get_range(element.low, element.bits));
    return;
  }
  for (u64 rest = reader.get(set.bits); rest != 0; rest &= rest - 1) items.append(element.low + __builtin_ctzll(rest));
}

}  // namespace zr
