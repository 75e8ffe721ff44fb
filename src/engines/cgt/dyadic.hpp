#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace zermelo::cgt {

/// An exact fraction whose denominator is a power of two. One whose numerator needs over 64 bits, or whose denominator
/// is over 2^62, is a limit error.
class Dyadic {
 public:
  static constexpr int kMostHalvings = 62;

  Dyadic() = default;
  /// `numerator` / 2^`halvings`.
  Dyadic(std::int64_t numerator, int halvings = 0);

  /// In lowest terms.
  std::int64_t numerator() const { return static_cast<std::int64_t>(scaled_ >> (kMostHalvings - halvings())); }
  int halvings() const;
  bool is_integer() const { return halvings() == 0; }
  std::int64_t floor() const { return static_cast<std::int64_t>(scaled_ >> kMostHalvings); }
  Dyadic half() const;
  std::uint64_t hash() const { return static_cast<std::uint64_t>(scaled_ ^ (scaled_ >> 61)); }
  double approximately() const;
  std::string text() const;

  Dyadic operator-() const { return checked(-scaled_); }
  Dyadic operator+(Dyadic other) const { return checked(scaled_ + other.scaled_); }
  Dyadic operator-(Dyadic other) const { return checked(scaled_ - other.scaled_); }
  auto operator<=>(const Dyadic& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm

  /// The simplest number strictly between the two.
  static Dyadic simplest_between(Dyadic low, Dyadic high);
  static Error out_of_range();

 private:
  static Dyadic checked(__int128_t scaled);

  __int128_t scaled_ = 0;  // times 2^kMostHalvings
};

}  // namespace zermelo::cgt
