#pragma once

#include "base/runtime/abi.hpp"
#include "base/runtime/indices.hpp"
#include "base/runtime/numbers.hpp"

// Operations that fault where Python would raise, and where 64 bits are too few.
namespace zr {

inline const Host* host;

[[noreturn]] ZR_COLD inline void fail(u32 site, Fault fault, i64 a = 0, i64 b = 0) {
  host->fail(site, fault, a, b);
  __builtin_unreachable();
}

[[noreturn]] ZR_COLD inline void halt() {
  host->halt();
  __builtin_unreachable();
}

ZR_INLINE void check(bool holds, u32 site, Fault fault, i64 a = 0, i64 b = 0) {
  if (ZR_RARELY(!holds)) fail(site, fault, a, b);
}

ZR_INLINE void poll(const int* stop) {
  if (ZR_RARELY(__atomic_load_n(stop, __ATOMIC_RELAXED))) halt();
}

ZR_INLINE void enter(const Setup& setup, u32 depth, u32 site) {
  constexpr u32 kDeepest = 1'000'000;  // ends a runaway recursion that the compiler turned into a loop
  const auto frame = reinterpret_cast<__UINTPTR_TYPE__>(__builtin_frame_address(0));
  check(depth < kDeepest && frame > setup.stack_floor, site, Fault::TooDeep);
  poll(setup.stop);
}

ZR_INLINE i64 add(i64 a, i64 b, u32 site) {
  check(!__builtin_add_overflow(a, b, &a), site, Fault::Overflow);
  return a;
}

ZR_INLINE i64 subtract(i64 a, i64 b, u32 site) {
  check(!__builtin_sub_overflow(a, b, &a), site, Fault::Overflow);
  return a;
}

ZR_INLINE i64 multiply(i64 a, i64 b, u32 site) {
  check(!__builtin_mul_overflow(a, b, &a), site, Fault::Overflow);
  return a;
}

ZR_INLINE i64 divide(i64 a, i64 b, u32 site) {
  check(b != 0, site, Fault::DivisionByZero);
  if (__builtin_constant_p(b) && b > 0 && (b & (b - 1)) == 0) return a >> __builtin_ctzll(static_cast<u64>(b));
  return b == -1 ? subtract(0, a, site) : floor_divide(a, b);
}

ZR_INLINE i64 modulo(i64 a, i64 b, u32 site) {
  check(b != 0, site, Fault::DivisionByZero);
  if (__builtin_constant_p(b)) return b > 0 && (b & (b - 1)) == 0 ? a & (b - 1) : floor_modulo(a, b);
  // Dividing is slow, and a sum or a difference of two residues does not need it.
  const u64 modulus = static_cast<u64>(b);
  const u64 raised = static_cast<u64>(a) + (a < 0 ? modulus : 0);
  const u64 reduced = raised >= modulus ? raised - modulus : raised;
  return b > 0 && static_cast<i64>(raised) >= 0 && reduced < modulus ? static_cast<i64>(reduced) : floor_modulo(a, b);
}

inline i64 power(i64 a, i64 b, u32 site) {
  check(b >= 0, site, Fault::NegativePower, b);
  i64 result = 0;
  check(try_power(a, b, result), site, Fault::Overflow);
  return result;
}

inline i64 power(i64 a, i64 b, i64 modulus, u32 site) {
  check(b >= 0, site, Fault::NegativePower, b);
  check(modulus != 0, site, Fault::DivisionByZero);
  return floor_power_modulo(a, b, modulus);
}

ZR_INLINE i64 shift_left(i64 a, i64 b, u32 site) {
  check(b >= 0, site, Fault::NegativeShift, b);
  check(try_shift_left(a, b, a), site, Fault::Overflow);
  return a;
}

ZR_INLINE i64 shift_right(i64 a, i64 b, u32 site) {
  check(b >= 0, site, Fault::NegativeShift, b);
  return a >> (b < 63 ? b : 63);
}

ZR_INLINE i64 absolute(i64 value, u32 site) { return value < 0 ? subtract(0, value, site) : value; }

inline i64 common_factor(i64 a, i64 b, u32 site) {
  return absolute(static_cast<i64>(gcd(magnitude(a), magnitude(b))), site);
}

inline i64 common_multiple(i64 a, i64 b, u32 site) {
  return a == 0 || b == 0 ? 0 : absolute(multiply(a / common_factor(a, b, site), b, site), site);
}

ZR_INLINE i64 natural(i64 value, u32 site) {
  check(value >= 0, site, Fault::NegativeArgument, value);
  return value;
}

ZR_INLINE i64 nonzero_step(i64 step, u32 site) {
  check(step != 0, site, Fault::ZeroStep);
  return step;
}

ZR_INLINE i64 length_of(const Progression& range, u32 site) {
  check(range.count <= kLargest, site, Fault::Overflow);
  return static_cast<i64>(range.count);
}

/// An index as Python reads it, counted from the front.
ZR_INLINE i64 offset(i64 index, i64 size, u32 site) {
  if (static_cast<u64>(index) < static_cast<u64>(size)) return index;
  check(index < 0 && index + size >= 0, site, Fault::Index, index, size);
  return index + size;
}

}  // namespace zr
