#pragma once

#include "base/runtime/list.hpp"
#include "base/runtime/rotation.hpp"

// The built-ins on lists.
namespace zr {

template <class Result, class... Pieces>
ZR_INLINE Result concatenate(const Pieces&... pieces) {
  Result result;
  result.reserve((pieces.size() + ...));
  (result.extend(pieces), ...);
  return result;
}

template <class Result, Sequence S>
Result repeat(const S& sequence, i64 times, u32 site = 0) {
  Result result;
  if (times <= 0 || sequence.size() == 0) return result;
  check(times <= __INT32_MAX__ / sequence.size(), site, Fault::TooLong);
  result.reserve(times * sequence.size());
  for (; times > 0; --times) result.extend(sequence);
  return result;
}

template <class Result, Sequence S>
Result repeat(i64 times, const S& sequence, u32 site) {
  return repeat<Result>(sequence, times, site);
}

template <class S>
ZR_INLINE i64 total(const S& numbers, u32 site) {
  i64 sum = 0;
  for (i64 i = 0; i < numbers.size(); ++i) sum = add(sum, numbers[i], site);
  return sum;
}

template <class S, class T>
ZR_INLINE i64 find(const S& sequence, const T& value, i64 start = 0, i64 stop = kLargest) {
  const Window window = search_window(sequence.size(), start, stop);
  for (i64 i = window.begin; i < window.end; ++i) {
    if (equal(sequence[i], value)) return i;
  }
  return -1;
}

template <class S, class T>
ZR_INLINE bool contains(const S& sequence, const T& value) {
  return find(sequence, value) >= 0;
}

template <i64 N>
ZR_INLINE bool contains(const Few<i64, N>& few, const i64& value) {
  bool is_there = false;
#pragma GCC unroll 8
  for (const i64 item : few.items) is_there |= item == value;
  return is_there;
}

template <class S, class T>
i64 count(const S& sequence, const T& value, i64 start = 0, i64 stop = kLargest) {
  const Window window = search_window(sequence.size(), start, stop);
  i64 total = 0;
  for (i64 i = window.begin; i < window.end; ++i) total += equal(sequence[i], value);
  return total;
}

/// The pairs of a sorted list whose first member is `key`.
template <class Pair, class Key>
Span<Pair> matches(const List<Pair>& index, const Key& key) {
  i64 first = 0;
  for (i64 count = index.size(); count > 0; count /= 2) {
    if (less(index[first + count / 2].head, key)) first += count - count / 2;
  }
  i64 end = first;
  while (end < index.size() && equal(index[end].head, key)) ++end;
  return {index.data() + first, end - first};
}

ZR_INLINE i64 found(i64 index, u32 site) {
  check(index >= 0, site, Fault::NotFound);
  return index;
}

template <class T>
void reverse(T* items, i64 size) {
  for (i64 i = 0; i < size / 2; ++i) swap(items[i], items[size - 1 - i]);
}

template <class T>
void insertion_sort(T* items, i64 size) {
  if constexpr (Scalar<T>) {
    // A few numbers are sorted without a branch that depends on them, which would often be mispredicted.
    for (i64 i = 1; i < size && size <= 8; ++i) {
      T carried = items[i];
      for (i64 at = 0; at < i; ++at) {
        const T here = items[at];
        items[at] = carried < here ? carried : here;
        carried = carried < here ? here : carried;
      }
      items[i] = carried;
    }
  }
  for (i64 i = 1; i < size; ++i) {
    if (compare(items[i - 1], items[i]) <= 0) continue;
    T value = moved(items[i]);
    i64 at = i;
    for (; at > 0 && compare(items[at - 1], value) > 0; --at) items[at] = moved(items[at - 1]);
    items[at] = moved(value);
  }
}

/// Merge sort, which takes linear time on the nearly sorted bags that moves leave.
template <class T>
void sort(T* items, i64 size) {
  if (size <= 24) return insertion_sort(items, size);
  const i64 half = size / 2;
  sort(items, half);
  sort(items + half, size - half);
  if (compare(items[half - 1], items[half]) <= 0) return;
  List<T> left;
  left.reserve(half);
  for (i64 i = 0; i < half; ++i) left.append(moved(items[i]));
  for (i64 i = 0, j = half, out = 0; i < half; ++out) {
    items[out] = moved(j < size && compare(items[j], left[i]) < 0 ? items[j++] : left[i++]);
  }
}

template <class T>
void sort(List<T>& list, i64 descending = 0) {
  sort(list.data(), list.size());
  if (descending != 0) reverse(list.data(), list.size());
}

template <class T>
void make_distinct(List<T>& list) {
  sort(list);
  i64 kept = 0;
  for (i64 i = 0; i < list.size(); ++i) {
    if (kept == 0 || !equal(list[kept - 1], list[i])) swap(list[kept++], list[i]);
  }
  list.truncate(kept);
}

template <class T>
List<T> sorted(List<T> list, i64 descending) {
  sort(list, descending);
  return list;
}

template <class T>
List<T> distinct(List<T> list) {
  make_distinct(list);
  return list;
}

/// Slides a window over a short ring of small numbers, holding as many as fit in one word with the window's start in
/// the lowest byte. That takes no branches, and settles it unless two different rotations begin alike.
inline i64 least_rotation_of_numbers(const i64* items, i64 size) {
  u64 all = 1;
  for (i64 i = 0; i < size; ++i) all |= static_cast<u64>(items[i]);
  const u32 width = bit_width(all);
  if (width > 16 || size > 255 || size < 2) return least_rotation(items, size, compare<i64, i64>);
  const i64 held = size * width <= 56 ? size : 56 / width;
  const u64 mask = low_bits(static_cast<u64>(held) * width) << 8;
  u64 window = 0;
  for (i64 i = 0; i < held - 1; ++i) window = window << width | static_cast<u64>(items[i]) << 8;
  u64 first = ~u64{0};
  u64 last = ~u64{0};
  for (i64 start = 0; start < size; ++start) {
    const i64 entering = start + held - 1;
    window = window << width | static_cast<u64>(items[entering < size ? entering : entering - size]) << 8;
    const u64 marked = (window & mask) | static_cast<u64>(start);
    first = marked < first ? marked : first;
    last = (marked ^ 255) < last ? marked ^ 255 : last;
  }
  const bool settled = held == size || first == (last ^ 255);
  return settled ? static_cast<i64>(first & 255) : least_rotation(items, size, compare<i64, i64>);
}

template <class T>
void rotate_to_least(List<T>& ring) {
  i64 start = 0;
  if constexpr (__is_same(T, i64)) {
    start = least_rotation_of_numbers(ring.data(), ring.size());
  } else {
    start = least_rotation(ring.data(), ring.size(), compare<T, T>);
  }
  constexpr i64 kShort = 64;
  if constexpr (__is_same(T, i64)) {
    if (start > 0 && ring.size() <= kShort) {
      i64 twice[2 * kShort];
      const auto bytes = static_cast<u64>(ring.size()) * sizeof(i64);
      __builtin_memcpy(twice, ring.data(), bytes);
      __builtin_memcpy(twice + ring.size(), ring.data(), static_cast<u64>(start) * sizeof(i64));
      return static_cast<void>(__builtin_memcpy(ring.data(), twice + start, bytes));
    }
  }
  if (start > 0) ring = concatenate<List<T>>(slice(ring, {start, true}, {}), slice(ring, {}, {start, true}));
}

template <class T>
void assign_slice(List<T>& list, List<T> given, Bound from, Bound to, i64 step, u32 site) {
  const Progression chosen = slice_range(list.size(), from, to, step);
  const auto count = static_cast<i64>(chosen.count);
  if (step == 1) {
    list = concatenate<List<T>>(slice(list, {}, {chosen.first, true}), given,
                                slice(list, {chosen.first + count, true}, {}));
    return;
  }
  check(given.size() == count, site, Fault::SliceSize, given.size(), count);
  for (i64 i = 0; i < count; ++i) list[chosen[static_cast<u64>(i)]] = moved(given[i]);
}

template <class T>
void delete_slice(List<T>& list, Bound from, Bound to, i64 step) {
  const Progression chosen = slice_range(list.size(), from, to, step);
  i64 kept = 0;
  for (i64 i = 0; i < list.size(); ++i) {
    if (!chosen.contains(i)) swap(list[kept++], list[i]);
  }
  list.truncate(kept);
}

inline i64 mex(List<i64> values) {
  sort(values);
  i64 least = 0;
  for (i64 i = 0; i < values.size(); ++i) least += values[i] == least ? 1 : 0;
  return least;
}

/// Steps through the choices of some values, by index, without building them all.
template <class T>
class Choices {
 public:
  Choices(Choice choice, List<T> values, List<i64> sizes)
      : choice_(choice), values_(moved(values)), sizes_(moved(sizes)) {
    make_distinct(sizes_);
  }

  bool next() {
    if (next_size_ == 0 || !next_choice(choice_, indices_.data(), indices_.size(), values_.size())) {
      while (next_size_ < sizes_.size() && !has_choice(choice_, values_.size(), sizes_[next_size_])) ++next_size_;
      if (next_size_ == sizes_.size()) return false;
      const i64 zero = 0;
      indices_ = repeat<List<i64>>(Span<i64>{&zero, 1}, sizes_[next_size_++]);
      first_choice(choice_, indices_.data(), indices_.size());
    }
    current_.clear();
    for (i64 i = 0; i < indices_.size(); ++i) current_.append(values_[indices_[i]]);
    return true;
  }
  const List<T>& current() const { return current_; }

 private:
  Choice choice_;
  List<T> values_;
  List<i64> sizes_;
  i64 next_size_ = 0;
  List<i64> indices_;
  List<T> current_;
};

/// `ends` holds the two ends of each edge in turn.
template <class T>
List<List<T>> components(const List<T>& ends) {
  List<T> vertices = ends;
  make_distinct(vertices);
  List<i64> parent;  // a tree's root is its least vertex
  for (i64 i = 0; i < vertices.size(); ++i) parent.append(i);
  const auto root = [&](const T& vertex) {
    i64 at = 0;
    for (i64 end = vertices.size(); end - at > 1;) {
      const i64 middle = (at + end) / 2;
      (compare(vertex, vertices[middle]) < 0 ? end : at) = middle;
    }
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
  };
  for (i64 i = 0; i < ends.size(); i += 2) {
    const i64 a = root(ends[i]);
    const i64 b = root(ends[i + 1]);
    parent[a < b ? b : a] = a < b ? a : b;
  }
  List<List<T>> groups;
  List<i64> group_of;
  for (i64 i = 0; i < vertices.size(); ++i) {
    group_of.append(parent[i] == i ? groups.size() : group_of[parent[i]]);
    if (parent[i] == i) groups.append({});
    groups[group_of[i]].append(moved(vertices[i]));
  }
  return groups;
}

inline List<i64> prime_factors(i64 value) {
  const Factors factors = factorize(static_cast<u64>(value));
  return own<List<i64>>(Span<i64>{factors.primes, factors.count});
}

inline List<i64> divisors(i64 value) {
  const Factors factors = factorize(static_cast<u64>(value));
  List<i64> all;
  if (value > 0) all.append(1);
  i64 fresh = 0;  // where those with the highest power of the last prime start
  for (int i = 0; i < factors.count; ++i) {
    const i64 from = i > 0 && factors.primes[i] == factors.primes[i - 1] ? fresh : 0;
    fresh = all.size();
    for (i64 j = from; j < fresh; ++j) all.append(all[j] * factors.primes[i]);
  }
  sort(all);
  return all;
}

inline List<i64> digits(i64 value) {
  List<i64> all;
  for (; value > 0 || all.size() == 0; value /= 10) all.append(value % 10);
  reverse(all.data(), all.size());
  return all;
}

}  // namespace zr
