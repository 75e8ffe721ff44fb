#pragma once

#include "base/runtime/text.hpp"

// The primitives of ir/op.hpp that only give a name to an operator, or to another function's arguments.
namespace zr {

ZR_INLINE i64 bit_and(i64 a, i64 b) { return a & b; }
ZR_INLINE i64 bit_or(i64 a, i64 b) { return a | b; }
ZR_INLINE i64 bit_xor(i64 a, i64 b) { return a ^ b; }
ZR_INLINE i64 bit_not(i64 a) { return ~a; }
ZR_INLINE i64 minimum(i64 a, i64 b) { return b < a ? b : a; }
ZR_INLINE i64 maximum(i64 a, i64 b) { return b > a ? b : a; }
ZR_INLINE bool is_zero(i64 a) { return a == 0; }

ZR_INLINE bool is_equal(const auto& a, const auto& b) { return equal(a, b); }
ZR_INLINE bool is_different(const auto& a, const auto& b) { return !equal(a, b); }
ZR_INLINE bool is_less(const auto& a, const auto& b) { return less(a, b); }
ZR_INLINE bool is_at_most(const auto& a, const auto& b) { return !less(b, a); }
ZR_INLINE bool is_greater(const auto& a, const auto& b) { return less(b, a); }
ZR_INLINE bool is_at_least(const auto& a, const auto& b) { return !less(a, b); }

ZR_INLINE i64 range_item(const Progression& range, i64 index, u32 site) {
  return range[static_cast<u64>(offset(index, length_of(range, site), site))];
}
ZR_INLINE bool is_in_range(i64 number, const Progression& range) { return range.contains(number); }

ZR_INLINE auto plain_slice(const auto& sequence, i64 from, i64 to) {
  return slice(sequence, Bound{from, true}, Bound{to, true});
}
ZR_INLINE auto stepped_slice(const auto& sequence, i64 from, i64 has_from, i64 to, i64 has_to, i64 step) {
  return slice(sequence, Bound{from, has_from != 0}, Bound{to, has_to != 0}, step);
}

ZR_INLINE bool is_in(const auto& value, const auto& sequence) { return contains(sequence, value); }
ZR_INLINE bool is_in_text(const auto& part, const auto& text) { return find_text(text, part) >= 0; }
ZR_INLINE bool starts_with(const auto& text, const auto& part) { return matches_at(text, part, 0); }

}  // namespace zr
