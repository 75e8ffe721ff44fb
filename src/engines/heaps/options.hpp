#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/simd/loops.hpp"
#include "engines/game/heap_rule.hpp"

namespace zermelo::heaps {

/// The values that the moves from one heap reach: the definition, against which every short cut is settled.
template <class T>
struct Options {
  const HeapRule& rule;
  const T* values;
  std::uint64_t heap;
  /// Only moves whose largest part is at least `smallest` and below `known` count.
  std::uint64_t smallest = 0;
  std::uint64_t known = UINT64_MAX;

  bool reach(std::uint32_t value) const {
    bool found = false;
    for_each_unsplit([&](std::uint32_t reached) { found = found || reached == value; });
    return found || split_reaches(value, 0);
  }

  /// The least value from `from` on that no move reaches, or `limit` if that is less. `marks` has a byte for each value
  /// that a move can reach, and is set for those that are known to be reached.
  ///
  /// Marking what each split reaches is the cheapest way to find the frequent values. Once it seldom finds a new one,
  /// each missing value gets a vectorised search of its own.
  std::uint32_t least_unreached(std::uint32_t from, std::uint32_t limit, std::uint8_t* marks) const {
    for_each_unsplit([&](std::uint32_t reached) { marks[reached] = 1; });
    // Values above the answer do not matter, and the answer is like the recent ones.
    const T* const recent = values + std::min(heap, known);
    const std::uint32_t likely =
        recent - values < 4
            ? limit
            : std::clamp<std::uint32_t>((recent[-1] + recent[-2] + recent[-3] + recent[-4]) / 4, from, limit);
    const std::uint32_t counted = likely - from;
    std::uint64_t marked = 0;
    for (std::int64_t missing = counted; missing > 0 && marked < heap / 2 && !rule.cuts.empty();) {
      const std::uint64_t more = std::max<std::uint64_t>({marked / 2, limit / 2, 32});
      mark_splits(marked, marked + more, marks);
      marked += more;
      const std::int64_t before = std::exchange(missing, count_unmarked(marks + from, counted));
      if (before - missing < 12) break;
    }
    for (; from < limit; ++from) {
      const void* gap = std::memchr(marks + from, 0, limit - from);
      if (gap == nullptr) break;
      from = static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(gap) - marks);
      if (!split_reaches(from, marked)) return from;
    }
    return limit;
  }

 private:
  static std::int64_t count_unmarked(const std::uint8_t* marks, std::uint32_t count) {
    std::int64_t unmarked = count;
    for (std::uint64_t eight = 0; count >= 8; marks += 8, count -= 8) {
      std::memcpy(&eight, marks, 8);
      unmarked -= static_cast<std::int64_t>(eight * 0x0101010101010101 >> 56);
    }
    for (; count > 0; --count) unmarked -= *marks++;
    return unmarked;
  }

  template <class Visit>
  void for_each_unsplit(Visit visit) const {
    if (smallest == 0 && heap <= (rule.clears.empty() ? 0 : rule.clears.back()) &&
        std::ranges::binary_search(rule.clears, heap))
      visit(0);
    for (const std::uint64_t taken : rule.takes) {
      if (taken + std::max<std::uint64_t>(smallest, 1) > heap) break;
      if (heap - taken < known) visit(values[heap - taken]);
    }
  }

  std::uint64_t first_left(std::uint64_t rest) const { return rest < known ? 1 : rest - known + 1; }
  std::uint64_t last_left(std::uint64_t rest) const {
    return std::min(rule.largest_left(rest), rest - std::min(rest, smallest));
  }

  void mark_splits(std::uint64_t from, std::uint64_t to, std::uint8_t* marks) const {
    const T* const all = values;  // a local, which the stores cannot change
    for (const std::uint64_t taken : rule.cuts) {
      const std::uint64_t rest = heap - std::min(heap, taken);
      const std::uint64_t end = std::min(first_left(rest) + to, last_left(rest) + 1);
#pragma GCC unroll 4
      for (std::uint64_t left = first_left(rest) + from; left < end; ++left) marks[all[left] ^ all[rest - left]] = 1;
    }
  }

  bool split_reaches(std::uint32_t value, std::uint64_t skipped) const {
    return std::ranges::any_of(rule.cuts, [&](std::uint64_t taken) {
      const std::uint64_t rest = heap - std::min(heap, taken);
      return simd::has_split(values, rest, first_left(rest) + skipped, last_left(rest), value);
    });
  }
};

}  // namespace zermelo::heaps
