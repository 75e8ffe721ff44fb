#pragma once

#include "base/runtime/integers.hpp"

// Which elements a range, a slice or a choice selects.
namespace zr {

struct Progression {
  i64 first;
  i64 step;
  u64 count;

  i64 operator[](u64 index) const { return static_cast<i64>(static_cast<u64>(first) + index * static_cast<u64>(step)); }
  bool contains(i64 value) const {
    if (step > 0 ? value < first : value > first) return false;
    const u64 gap = step > 0 ? span_of(first, value) : span_of(value, first);
    return gap % magnitude(step) == 0 && gap / magnitude(step) < count;
  }
};

ZR_INLINE Progression exclusive_range(i64 start, i64 stop, i64 step) {
  if (step > 0 ? start >= stop : start <= stop) return {start, step, 0};
  return {start, step, ((step > 0 ? span_of(start, stop) : span_of(stop, start)) - 1) / magnitude(step) + 1};
}

ZR_INLINE Progression inclusive_range(i64 first, i64 last) {
  const u64 count = span_of(first, last) + 1;
  return {first, 1, first > last ? 0 : count == 0 ? ~u64{0} : count};
}

/// Where a loop from `first` to `count` should next look at the stop flag.
ZR_INLINE u64 batch_end(u64 first, u64 count) {
  constexpr u64 kBatch = 1 << 16;
  return count - first > kBatch ? first + kBatch : count;
}

/// An end of a slice.
struct Bound {
  i64 value = 0;
  bool given = false;
};

/// Counts a negative index from the end, and keeps it within 0..size.
ZR_INLINE i64 clamp_index(i64 index, i64 size) {
  return index < 0 ? (index + size < 0 ? 0 : index + size) : index > size ? size : index;
}

ZR_INLINE Progression slice_range(i64 size, Bound from, Bound to, i64 step) {
  if (step > 0) {
    return exclusive_range(from.given ? clamp_index(from.value, size) : 0,
                           to.given ? clamp_index(to.value, size) : size, step);
  }
  const auto backwards = [&](i64 index) {
    return index < -size ? -1 : index < 0 ? index + size : index < size ? index : size - 1;
  };
  return exclusive_range(from.given ? backwards(from.value) : size - 1, to.given ? backwards(to.value) : -1, step);
}

/// Where `find`, `index` and `count` look. `begin` may be past `end`.
struct Window {
  i64 begin;
  i64 end;
};

ZR_INLINE Window search_window(i64 size, i64 start, i64 stop) {
  return {start > size ? size + 1 : clamp_index(start, size), clamp_index(stop, size)};
}

/// Index sequences that are ascending, never descending, free, or free but without repeats.
enum class Choice { Subset, Bag, List, Permutation };

inline bool are_distinct(Choice choice) { return choice == Choice::Subset || choice == Choice::Permutation; }

inline bool has_choice(Choice choice, i64 values, i64 size) {
  return size == 0 || (size > 0 && values >= (are_distinct(choice) ? size : 1));
}

inline void first_choice(Choice choice, i64* indices, i64 size) {
  for (i64 i = 0; i < size; ++i) indices[i] = are_distinct(choice) ? i : 0;
}

/// The least number from `index` on that is not among the first `count` indices.
inline i64 least_unused(const i64* indices, i64 count, i64 index) {
  u64 used = 0;
  for (i64 i = 0; i < count; ++i) used |= span_of(index, indices[i]) < 64 ? u64{1} << (indices[i] - index) : 0;
  return ~used == 0 ? least_unused(indices, count, index + 64) : index + __builtin_ctzll(~used);
}

inline bool next_permutation(i64* indices, i64 size, i64 values) {
  i64 at = size - 1;
  while (at >= 0 && (indices[at] = least_unused(indices, at, indices[at] + 1)) >= values) --at;
  if (at < 0) return false;
  for (i64 from = 0; ++at < size; from = indices[at] + 1) indices[at] = least_unused(indices, at, from);
  return true;
}

/// Steps to the lexicographically next choice; false after the last.
inline bool next_choice(Choice choice, i64* indices, i64 size, i64 values) {
  if (choice == Choice::Permutation) return next_permutation(indices, size, values);
  i64 at = size - 1;
  while (at >= 0 && indices[at] == (choice == Choice::Subset ? values - size + at : values - 1)) --at;
  if (at < 0) return false;
  for (++indices[at++]; at < size; ++at) {
    indices[at] = choice == Choice::List ? 0 : indices[at - 1] + (choice == Choice::Subset ? 1 : 0);
  }
  return true;
}

}  // namespace zr
