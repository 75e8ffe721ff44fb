#include "engines/game/digit_numbering.hpp"

namespace zermelo {

DigitNumbering::DigitNumbering(const std::vector<Digit>& digits) : digits_(digits) {
  constexpr unsigned kMostTabulatedBits = 12;
  for (const Digit& digit : digits) {
    const bool is_gapless = !groups_.empty() && groups_.back().radix == std::uint64_t{1} << groups_.back().bits;
    if (groups_.empty() || (!is_gapless && groups_.back().bits + digit.bits > kMostTabulatedBits))
      groups_.push_back({.shift = digit.shift, .weight = count_});
    Group& group = groups_.back();
    if (group.radix != std::uint64_t{1} << group.bits) {
      std::vector<std::uint16_t> bits_of;
      group.number_of.assign(std::size_t{1} << (group.bits + digit.bits), 0);
      for (std::uint64_t number = 0; number < group.radix * digit.radix; ++number) {
        const std::uint64_t low = number % group.radix;
        bits_of.push_back(static_cast<std::uint16_t>(number / group.radix << group.bits |
                                                     (group.bits_of.empty() ? low : group.bits_of[low])));
        group.number_of[bits_of.back()] = static_cast<std::uint16_t>(number);
      }
      group.bits_of = std::move(bits_of);
    }
    group.bits += digit.bits;
    group.radix *= digit.radix;
    count_ *= digit.radix;
  }
}

std::uint64_t DigitNumbering::rank(KeyView key) const {
  std::uint64_t result = 0;
  rank(key.begin(), 1, &result);
  return result;
}

/// Counts up like an odometer, with no division.
void DigitNumbering::unrank(std::uint64_t first, std::size_t count, Buffer<Word>& keys) const {
  for (Word key = count > 0 ? unrank(first) : 0; count > 0; --count) {
    keys.push_back(key);
    for (const Digit& digit : digits_) {
      if ((key >> digit.shift & zr::low_bits(digit.bits)) + 1 < digit.radix) {
        key += Word{1} << digit.shift;
        break;
      }
      key &= ~(zr::low_bits(digit.bits) << digit.shift);
    }
  }
}

void DigitNumbering::rank(const Word* keys, std::size_t count, std::uint64_t* ranks) const {
  std::fill_n(ranks, count, 0);
  for (const Group& group : groups_) {
    const unsigned shift = group.shift;
    const Word mask = zr::low_bits(group.bits);
    const std::uint64_t weight = group.weight;
    if (const std::uint16_t* numbers = group.number_of.empty() ? nullptr : group.number_of.data()) {
      for (std::size_t i = 0; i < count; ++i) ranks[i] += numbers[keys[i] >> shift & mask] * weight;
    } else {
      for (std::size_t i = 0; i < count; ++i) ranks[i] += (keys[i] >> shift & mask) * weight;
    }
  }
}

}  // namespace zermelo
