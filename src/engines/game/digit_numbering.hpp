#pragma once

#include "engines/game/ruleset.hpp"

namespace zermelo {

/// Ranks one-word keys as mixed-radix numbers, several digits at a time. Ranks are in key order.
class DigitNumbering final : public Numbering {
 public:
  explicit DigitNumbering(const std::vector<Digit>& digits);

  std::uint64_t count() const override { return count_; }
  std::uint64_t rank(KeyView key) const override;
  void unrank(std::uint64_t first, std::size_t count, Buffer<Word>& keys) const override;

  void rank(const Word* keys, std::size_t count, std::uint64_t* ranks) const;
  Word unrank(std::uint64_t rank) const {
    Word key = 0;
    for (const Group& group : groups_) {
      const std::uint64_t number = &group == &groups_.back() ? rank : rank % group.radix;
      key |= (group.bits_of.empty() ? number : group.bits_of[number]) << group.shift;
      if (&group != &groups_.back()) rank /= group.radix;
    }
    return key;
  }

 private:
  /// Neighbouring digits. Unless their bits are already their number, tables lead from one to the other.
  struct Group {
    unsigned shift = 0;
    unsigned bits = 0;
    std::uint64_t radix = 1;
    std::uint64_t weight = 1;
    std::vector<std::uint16_t> number_of = {};
    std::vector<std::uint16_t> bits_of = {};
  };

  std::vector<Digit> digits_;
  std::vector<Group> groups_;
  std::uint64_t count_ = 1;
};

}  // namespace zermelo
