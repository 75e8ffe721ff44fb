#pragma once

#include "base/runtime/integers.hpp"

// Integer functions that cannot fail, or that say so by their result.
namespace zr {

/// `b` is neither 0 nor -1.
ZR_INLINE i64 floor_divide(i64 a, i64 b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }

ZR_INLINE i64 floor_modulo(i64 a, i64 b) {
  if (b == -1) return 0;
  const i64 rest = a % b;
  return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

/// These two are for `a` from 0 and `b` from 1. Dividing is slow, and a sum of two residues does not need it.
ZR_INLINE i64 divide_naturals(i64 a, i64 b) { return static_cast<i64>(static_cast<u64>(a) / static_cast<u64>(b)); }
ZR_INLINE i64 modulo_naturals(i64 a, i64 b) {
  if (!__builtin_constant_p(b) && a - b < b) return a < b ? a : a - b;
  return static_cast<i64>(static_cast<u64>(a) % static_cast<u64>(b));
}

inline bool try_power(i64 base, i64 exponent, i64& result) {
  for (result = 1; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0 && __builtin_mul_overflow(result, base, &result)) return false;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return false;
  }
  return true;
}

ZR_INLINE bool try_shift_left(i64 value, i64 count, i64& result) {
  result = count < 64 ? static_cast<i64>(static_cast<u64>(value) << count) : 0;
  return count < 64 ? result >> count == value : value == 0;
}

inline i64 popcount(i64 value) { return __builtin_popcountll(magnitude(value)); }
inline i64 bit_length(i64 value) { return bit_width(magnitude(value)); }

inline u64 gcd(u64 a, u64 b) {
  while (b != 0) {
    const u64 rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

inline i64 square_root(i64 value) {
  auto root = static_cast<u64>(__builtin_sqrt(static_cast<double>(value)));
  while (root * root > static_cast<u64>(value)) --root;
  while ((root + 1) * (root + 1) <= static_cast<u64>(value)) ++root;
  return static_cast<i64>(root);
}

inline u64 multiply_modulo(u64 a, u64 b, u64 modulus) {
  return (a | b) >> 32 == 0 ? a * b % modulus : static_cast<u64>(static_cast<u128>(a) * b % modulus);
}

inline u64 power_modulo(u64 base, u64 exponent, u64 modulus) {
  u64 result = 1 % modulus;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0) result = multiply_modulo(result, base, modulus);
    base = multiply_modulo(base, base, modulus);
  }
  return result;
}

inline i64 floor_power_modulo(i64 base, i64 exponent, i64 modulus) {
  const u64 size = magnitude(modulus);
  u64 result = power_modulo(magnitude(base) % size, static_cast<u64>(exponent), size);
  if (base < 0 && (exponent & 1) != 0 && result != 0) result = size - result;
  return static_cast<i64>(modulus < 0 && result != 0 ? result - size : result);
}

/// Miller-Rabin. The first 4 primes as bases are exact below 3,215,031,751, and the first 12 for all 64-bit numbers.
inline bool is_prime(i64 value) {
  constexpr u64 kBases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (value < 2) return false;
  const auto n = static_cast<u64>(value);
  for (const u64 prime : kBases) {
    if (n % prime == 0) return n == prime;
  }
  if (n < u64{41} * 41) return true;
  const int twos = __builtin_ctzll(n - 1);
  for (int i = 0; i < (n < 3215031751 ? 4 : 12); ++i) {
    u64 x = power_modulo(kBases[i], (n - 1) >> twos, n);
    if (x == 1) continue;
    for (int round = 1; round < twos && x != n - 1; ++round) x = multiply_modulo(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

/// Ascending, with repeats.
struct Factors {
  i64 primes[64];
  int count = 0;
};

/// Pollard's rho, for an odd composite number.
inline u64 some_factor(u64 n) {
  for (u64 shift = 1;; ++shift) {
    const auto next = [&](u64 x) { return (multiply_modulo(x, x, n) + shift) % n; };
    u64 factor = 1;
    for (u64 slow = 2, fast = 2; factor == 1;) {
      slow = next(slow);
      fast = next(next(fast));
      factor = gcd(slow > fast ? slow - fast : fast - slow, n);
    }
    if (factor != n) return factor;
  }
}

inline void add_large_factors(u64 n, Factors& factors) {
  if (!is_prime(static_cast<i64>(n))) {
    const u64 factor = some_factor(n);
    add_large_factors(factor, factors);
    return add_large_factors(n / factor, factors);
  }
  int at = factors.count++;
  for (; at > 0 && factors.primes[at - 1] > static_cast<i64>(n); --at) factors.primes[at] = factors.primes[at - 1];
  factors.primes[at] = static_cast<i64>(n);
}

inline Factors factorize(u64 n) {
  Factors factors;
  u64 prime = 2;
  for (; prime < 1024 && prime * prime <= n; prime += prime == 2 ? 1 : 2) {
    for (; n % prime == 0; n /= prime) factors.primes[factors.count++] = static_cast<i64>(prime);
  }
  if (prime * prime <= n) {
    add_large_factors(n, factors);
  } else if (n > 1) {
    factors.primes[factors.count++] = static_cast<i64>(n);
  }
  return factors;
}

/// Python's `int(text, base)`.
template <class Text>
bool try_parse(const Text& text, i64 base, i64& result) {
  const auto byte = [&](i64 at) { return static_cast<u8>(text[static_cast<decltype(text.size())>(at)]); };
  i64 at = 0;
  auto end = static_cast<i64>(text.size());
  while (at < end && byte(at) <= ' ') ++at;
  while (at < end && byte(end - 1) <= ' ') --end;
  const bool negative = at < end && byte(at) == '-';
  if (at < end && (negative || byte(at) == '+')) ++at;
  const int prefix = base == 2 ? 'b' : base == 8 ? 'o' : base == 16 ? 'x' : 0;
  if (at + 2 < end && byte(at) == '0' && (byte(at + 1) | 32) == prefix) at += 2;
  if (at == end || base < 2 || base > 36) return false;
  const i64 first = at;
  for (result = 0; at < end; ++at) {
    if (byte(at) == '_' && at > first && at + 1 < end && byte(at - 1) != '_') continue;
    const int letter = byte(at) | 32;
    const i64 digit = byte(at) >= '0' && byte(at) <= '9' ? byte(at) - '0'
                      : letter >= 'a' && letter <= 'z'   ? letter - 'a' + 10
                                                         : base;
    if (digit >= base || __builtin_mul_overflow(result, base, &result)) return false;
    if (__builtin_add_overflow(result, negative ? -digit : digit, &result)) return false;
  }
  return true;
}

/// As Python's `str.isspace` has it, for ASCII.
ZR_INLINE bool is_space(u8 byte) { return (byte >= '\t' && byte <= '\r') || (byte >= 0x1C && byte <= ' '); }

}  // namespace zr
