#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/runtime/key_index.hpp"

namespace zermelo {

using Word = std::uint64_t;

/// A packed position: one word with its top bit clear, or a head word that counts the words after it.
/// Keys tell their own length, so a run of them needs no separators. In a partizan game the lowest bit is the turn.
using Key = std::vector<Word>;

class KeyView {
 public:
  explicit KeyView(const Word* words) : words_(words) {}
  KeyView(const Key& key) : words_(key.data()) {}

  Word head() const { return *words_; }
  bool is_short() const { return head() < zr::kLongKey; }
  std::size_t size() const { return zr::key_length(head()); }
  const Word* begin() const { return words_; }
  const Word* end() const { return words_ + size(); }
  std::span<const Word> words() const { return {words_, size()}; }
  Key copy() const { return {begin(), end()}; }

  bool operator==(KeyView other) const {
    if (head() != other.head()) return false;
    Word differences = 0;  // keys are too short for memcmp to pay
    for (std::size_t i = 1; i < size(); ++i) differences |= words_[i] ^ other.words_[i];
    return differences == 0;
  }
  bool operator<(KeyView other) const {
    return head() != other.head() ? head() < other.head()
                                  : std::ranges::lexicographical_compare(words(), other.words());
  }

 private:
  const Word* words_;
};

inline int turn_of(KeyView key) { return static_cast<int>(key.begin()[key.is_short() ? 0 : 1] & 1); }

inline void set_turn(Word* key, int turn) {
  Word& first = key[*key < zr::kLongKey ? 0 : 1];
  first = (first & ~Word{1}) | static_cast<Word>(turn);
}

using zr::mix;
inline std::uint64_t hash_of(KeyView key) { return zr::hash_of_key(key.begin()); }

/// Keys that lie one after another, for a range-based `for`.
class KeyRun {
 public:
  struct Cursor {
    KeyView operator*() const { return KeyView(at); }
    void operator++() { at += zr::key_length(*at); }
    bool operator!=(const Word* end) const { return at != end; }

    const Word* at;
  };

  explicit KeyRun(std::span<const Word> words) : at_(words.data()), end_(words.data() + words.size()) {}

  Cursor begin() const { return {at_}; }
  const Word* end() const { return end_; }
  KeyView operator*() const { return KeyView(at_); }
  std::span<const Word> words() const { return {at_, end_}; }

 private:
  const Word* at_;
  const Word* end_;
};

inline std::size_t count_keys(std::span<const Word> words) {
  Word all = 0;
#pragma GCC unroll 4
  for (const Word word : words) all |= word;
  if (all < zr::kLongKey) return words.size();
  std::size_t count = 0;
  for ([[maybe_unused]] const KeyView key : KeyRun(words)) ++count;
  return count;
}

}  // namespace zermelo
