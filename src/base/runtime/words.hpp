#pragma once

#include "base/runtime/integers.hpp"

// A fixed number of bits, in one word or several, with the same operations either way.
namespace zr {

template <u32 N>
struct Words {
  u64 at[N];

  ZR_INLINE constexpr Words operator&(const Words& other) const {
    return with(other, [](u64 a, u64 b) { return a & b; });
  }
  ZR_INLINE constexpr Words operator|(const Words& other) const {
    return with(other, [](u64 a, u64 b) { return a | b; });
  }
  ZR_INLINE constexpr Words operator^(const Words& other) const {
    return with(other, [](u64 a, u64 b) { return a ^ b; });
  }
  ZR_INLINE constexpr Words operator~() const {
    return with(*this, [](u64 a, u64 /*same*/) { return ~a; });
  }
  ZR_INLINE constexpr Words& operator&=(const Words& other) { return *this = *this & other; }
  ZR_INLINE constexpr Words& operator|=(const Words& other) { return *this = *this | other; }
  ZR_INLINE constexpr Words operator>>(u32 count) const {
    Words result{};
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i)
      result.at[i] = word(i + count / 64) >> count % 64 | word(i + count / 64 + 1) << 1 << (63 - count % 64);
    return result;
  }
  ZR_INLINE constexpr Words operator<<(u32 count) const {
    Words result{};
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i)
      result.at[i] = word(i - count / 64) << count % 64 | word(i - count / 64 - 1) >> 1 >> (63 - count % 64);
    return result;
  }
  ZR_INLINE constexpr explicit operator bool() const {
    u64 any = 0;
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i) any |= at[i];
    return any != 0;
  }
  ZR_INLINE constexpr bool operator==(const Words& other) const { return !(*this ^ other); }
  /// Zero past either end.
  ZR_INLINE constexpr u64 word(u32 index) const { return index < N ? at[index] : 0; }
  ZR_INLINE constexpr Words with(const Words& other, auto operation) const {
    Words result{};
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i) result.at[i] = operation(at[i], other.at[i]);
    return result;
  }
};

template <u32 N>
struct WordsOrOne {
  using Type = Words<N>;
};
template <>
struct WordsOrOne<1> {
  using Type = u64;
};
template <u64 Count>
using Bits = typename WordsOrOne<(Count + 63) / 64>::Type;

/// At most 64 bits, from `first` on.
ZR_INLINE constexpr u64 bits_at(u64 bits, u64 first, u32 count) { return bits >> first & low_bits(count); }
template <u32 N>
ZR_INLINE constexpr u64 bits_at(const Words<N>& bits, u64 first, u32 count) {
  const u64 low = bits.at[first / 64] >> first % 64;
  if (64 % count == 0 && first % count == 0) return low & low_bits(count);
  return (low | bits.word(static_cast<u32>(first / 64 + 1)) << 1 << (63 - first % 64)) & low_bits(count);
}

/// As many bits as fit in a `To`, from `first` on.
template <class To>
ZR_INLINE constexpr To bits_from(u64 bits, u32 first) {
  return To{bits >> first};
}
template <class To, u32 N>
ZR_INLINE constexpr To bits_from(const Words<N>& bits, u32 first) {
  const Words<N> moved = bits >> first;
  if constexpr (__is_same(To, u64)) {
    return moved.at[0];
  } else {
    To taken{};
#pragma GCC unroll 4
    for (u32 i = 0; i < sizeof(To) / 8; ++i) taken.at[i] = moved.word(i);
    return taken;
  }
}

ZR_INLINE constexpr void set_bits(u64& bits, u64 first, u32 count, u64 value) {
  bits = (bits & ~(low_bits(count) << first)) | value << first;
}
template <u32 N>
ZR_INLINE constexpr void set_bits(Words<N>& bits, u64 first, u32 count, u64 value) {
  set_bits(bits.at[first / 64], first % 64, count, value);
  const u32 room = 64 - first % 64;
  if (count > room) set_bits(bits.at[first / 64 + 1], 0, count - room, value >> room);
}

/// `count` ones, `stride` apart, from bit 0 on.
template <class B>
constexpr B spaced_ones(u64 count, u64 stride) {
  B bits{};
  for (u64 i = 0; i < count; ++i) set_bits(bits, i * stride, 1, 1);
  return bits;
}

template <class B>
ZR_INLINE constexpr B only_bit(u32 index) {
  return B{1} << index;
}

ZR_INLINE u32 count_ones(u64 bits) { return static_cast<u32>(__builtin_popcountll(bits)); }
template <u32 N>
ZR_INLINE u32 count_ones(const Words<N>& bits) {
  u32 count = 0;
  for (const u64 word : bits.at) count += count_ones(word);
  return count;
}

/// Clears the lowest bit that is set, and returns its index.
ZR_INLINE u32 take_lowest(u64& bits) {
  const auto index = static_cast<u32>(__builtin_ctzll(bits));
  bits &= bits - 1;
  return index;
}
template <u32 N>
ZR_INLINE u32 take_lowest(Words<N>& bits) {
  u32 i = 0;
  while (i + 1 < N && bits.at[i] == 0) ++i;
  return 64 * i + take_lowest(bits.at[i]);
}

}  // namespace zr
