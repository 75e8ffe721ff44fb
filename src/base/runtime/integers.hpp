#pragma once

// The headers in this folder are pasted, in the order that CMakeLists.txt gives, in front of every generated module.
// They include nothing from the standard library, whose headers would take longer to compile than the rules.
namespace zr {

using i64 = __INT64_TYPE__;
using u64 = __UINT64_TYPE__;
using u32 = __UINT32_TYPE__;
using u8 = __UINT8_TYPE__;
__extension__ using u128 = unsigned __int128;
__extension__ using i128 = __int128;

constexpr i64 kLargest = __INT64_MAX__;

constexpr u32 bit_width(u64 value) { return value == 0 ? 0 : 64 - static_cast<u32>(__builtin_clzll(value)); }
constexpr u64 low_bits(u64 count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }
constexpr u64 magnitude(i64 value) { return value < 0 ? 0 - static_cast<u64>(value) : static_cast<u64>(value); }
constexpr i64 larger(i64 a, i64 b) { return a > b ? a : b; }
/// `high - low`, which may not fit a signed number.
constexpr u64 span_of(i64 low, i64 high) { return static_cast<u64>(high) - static_cast<u64>(low); }

}  // namespace zr

#define ZR_INLINE [[gnu::always_inline]] inline
#define ZR_INLINED __attribute__((always_inline))  // for a lambda
#define ZR_COLD [[gnu::cold, gnu::noinline]]
// Before a loop whose passes do not depend on one another.
#ifdef __clang__
#define ZR_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ZR_INDEPENDENT _Pragma("GCC ivdep")
#endif
#define ZR_RARELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
