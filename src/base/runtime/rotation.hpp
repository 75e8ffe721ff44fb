#pragma once

#include "base/runtime/integers.hpp"

namespace zr {

/// Where the lexicographically least rotation starts. `order(a, b)` is negative, zero or positive.
/// Two candidates race; when they differ after k equal elements, none of the loser's first k + 1 starts can be least.
template <class T, class Order>
i64 least_rotation(const T* items, i64 size, Order order) {
  i64 a = 0;
  i64 b = 1;
  for (i64 k = 0; a < size && b < size && k < size;) {
    const int sign = order(items[a + k < size ? a + k : a + k - size], items[b + k < size ? b + k : b + k - size]);
    if (sign == 0) {
      ++k;
      continue;
    }
    (sign > 0 ? a : b) += k + 1;
    if (a == b) ++b;
    k = 0;
  }
  return a < b ? a : b;
}

}  // namespace zr
