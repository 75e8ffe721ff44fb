#include "ir/wide.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/runtime/numbers.hpp"

namespace zermelo::ir {
namespace {

using Unsigned = __uint128_t;
using MaybeWide = std::optional<Wide>;

Unsigned wide_magnitude(Wide number) {
  return number < 0 ? -static_cast<Unsigned>(number) : static_cast<Unsigned>(number);
}

MaybeWide wide_power(Wide base, Wide exponent) {
  if (exponent < 0) return std::nullopt;
  Wide result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return result;
}

MaybeWide wide_division(Op op, Wide a, Wide b) {
  if (b == 0 || (b == -1 && wide_magnitude(a) >> 127 != 0)) return std::nullopt;
  const bool is_narrow = (static_cast<Unsigned>(a) | static_cast<Unsigned>(b)) >> 64 == 0;
  Wide quotient = is_narrow ? static_cast<std::uint64_t>(a) / static_cast<std::uint64_t>(b) : a / b;
  Wide remainder = a - quotient * b;
  if (remainder != 0 && (remainder < 0) != (b < 0)) {
    --quotient;
    remainder += b;
  }
  return op == Op::Divide ? quotient : remainder;
}

MaybeWide on_wide_magnitude(Op op, Unsigned size, Unsigned other) {
  const auto low = static_cast<std::uint64_t>(size);
  const auto high = static_cast<std::uint64_t>(size >> 64);
  if (op == Op::Popcount) return __builtin_popcountll(low) + __builtin_popcountll(high);
  if (op == Op::BitLength) return high != 0 ? 64 + zr::bit_width(high) : zr::bit_width(low);
  while (op == Op::Gcd && other != 0) size = std::exchange(other, size % other);
  return size >> 127 != 0 ? std::nullopt : MaybeWide(static_cast<Wide>(size));
}

/// The difference from the true square is small, so it is right even though both squares wrap.
Wide corrected_root(long double estimate, Unsigned square) {
  auto root = static_cast<Unsigned>(estimate);
  if (root > 0) root += static_cast<Unsigned>(static_cast<Wide>(square - root * root) / static_cast<Wide>(2 * root));
  while (static_cast<Wide>(square - root * root) < 0) --root;
  while (static_cast<Wide>(square - (root + 1) * (root + 1)) >= 0) ++root;
  return static_cast<Wide>(root);
}

}  // namespace

Wide root_of_multiple(Wide factor, Wide number) {
  const Unsigned size = wide_magnitude(number);
  return corrected_root(std::sqrt(static_cast<long double>(factor)) * static_cast<long double>(size),
                        static_cast<Unsigned>(factor) * size * size);
}

std::optional<Wide> computed_wide(Op op, Wide a, Wide b) {
  Wide result = 0;
  const auto unless = [&](bool faults) { return faults ? std::nullopt : MaybeWide(result); };
  switch (op) {
    case Op::Add: return unless(__builtin_add_overflow(a, b, &result));
    case Op::Subtract: return unless(__builtin_sub_overflow(a, b, &result));
    case Op::Multiply: return unless(__builtin_mul_overflow(a, b, &result));
    case Op::Divide:
    case Op::Modulo: return wide_division(op, a, b);
    case Op::Power: return wide_power(a, b);
    case Op::BitAnd: return a & b;
    case Op::BitOr: return a | b;
    case Op::BitXor: return a ^ b;
    case Op::Invert: return ~a;
    case Op::ShiftLeft: return unless(b < 0 || b > 126 || __builtin_mul_overflow(a, Wide{1} << b, &result));
    case Op::ShiftRight: return b < 0 ? std::nullopt : MaybeWide(a >> std::min<Wide>(b, 127));
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Abs:
    case Op::Gcd:
    case Op::Popcount:
    case Op::BitLength: return on_wide_magnitude(op, wide_magnitude(a), wide_magnitude(b));
    case Op::Natural: return a < 0 ? std::nullopt : MaybeWide(a);
    case Op::NonzeroStep: return a == 0 ? std::nullopt : MaybeWide(a);
    case Op::Isqrt:
      if (a < 0) return std::nullopt;
      return corrected_root(std::sqrt(static_cast<long double>(a)), static_cast<Unsigned>(a));
    case Op::IsPrime: return fits_64_bits(a) ? MaybeWide(zr::is_prime(static_cast<std::int64_t>(a))) : std::nullopt;
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterEqual: return a >= b;
    case Op::Not: return a == 0;
    default: return std::nullopt;
  }
}

}  // namespace zermelo::ir
