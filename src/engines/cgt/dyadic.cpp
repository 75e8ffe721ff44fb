#include "engines/cgt/dyadic.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace zermelo::cgt {

Error Dyadic::out_of_range() {
  return limit_reached(
      "a number passes the size limit: its numerator must fit in 64 bits, and its denominator be at most 2^62");
}

Dyadic::Dyadic(std::int64_t numerator, int halvings) {
  if (halvings > kMostHalvings) throw out_of_range();
  scaled_ = numerator * (__int128_t{1} << (kMostHalvings - halvings));
}

int Dyadic::halvings() const {
  return kMostHalvings - std::countr_zero(static_cast<std::uint64_t>(scaled_) | std::uint64_t{1} << kMostHalvings);
}

Dyadic Dyadic::checked(__int128_t scaled) {
  Dyadic result;
  result.scaled_ = scaled;
  if (result.numerator() != scaled >> (kMostHalvings - result.halvings())) throw out_of_range();
  return result;
}

Dyadic Dyadic::half() const {
  if (scaled_ % 2 != 0) throw out_of_range();
  return checked(scaled_ / 2);
}

double Dyadic::approximately() const { return std::ldexp(static_cast<double>(scaled_), -kMostHalvings); }

std::string Dyadic::text() const {
  return is_integer() ? std::to_string(numerator()) : fmt::format("{}/{}", numerator(), std::uint64_t{1} << halvings());
}

Dyadic Dyadic::simplest_between(Dyadic low, Dyadic high) {
  if (low < 0 && high > 0) return 0;
  if (high <= 0) return -simplest_between(-high, -low);
  for (int shift = kMostHalvings; shift >= 0; --shift) {
    const __int128_t next = ((low.scaled_ >> shift) + 1) << shift;
    if (next < high.scaled_) return checked(next);
  }
  throw out_of_range();
}

}  // namespace zermelo::cgt
