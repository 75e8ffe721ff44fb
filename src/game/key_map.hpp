#pragma once

#include <array>
#include <functional>

#include "base/buffer.hpp"
#include "game/key.hpp"

namespace zermelo {

/// Maps keys to 64-bit values, of which 0 means absent. It is exact: a long key is kept whole.
///
/// It starts as a hash table. Whenever that has to grow, and the short keys turn out to fill a good share of the box
/// spanned by the bits they use, they move to a flat array over that box. So heaps and coordinates get the table that
/// one would write by hand, without declared bounds.
class KeyMap {
 public:
  explicit KeyMap(Budget& budget);

  [[gnu::always_inline]] std::uint64_t find(KeyView key) const {
    if ((key.head() & box_.outside) == 0) return cells_[box_.index(key.head())];
    return slots_[probe(key, hash_of(key))].value;
  }
  void prefetch(KeyView key) const {
    if ((key.head() & box_.outside) == 0) return __builtin_prefetch(&cells_[box_.index(key.head())]);
    const Slot* home = &slots_[hash_of(key) >> shift_];
    __builtin_prefetch(home);
    __builtin_prefetch(home + 3);
  }
  /// A second stage for a long key, some time after the first: fetches the words that it will be compared with.
  void prefetch_words(KeyView key) const {
    const std::uint64_t hash = hash_of(key);
    for (std::size_t at = hash >> shift_; slots_[at].value != 0; at = (at + 1) & (slots_.size() - 1)) {
      if ((slots_[at].tag ^ tag_of(hash)) >> kOffsetBits == 0) return __builtin_prefetch(key_of(slots_[at]).begin());
    }
  }
  bool has_long_keys() const { return !long_keys_.empty(); }
  /// Whether look-ups are likely to miss the cache.
  bool is_large() const { return slots_.size() > 1 << 15; }

  /// The value of `key`. If that is 0, the caller must set it before the next call.
  std::uint64_t& operator[](KeyView key) {
    if ((key.head() & box_.outside) != 0) return hashed(key);
    std::uint64_t& value = cells_[box_.index(key.head())];
    boxed_ += value == 0 ? 1 : 0;
    return value;
  }

  std::uint64_t size() const { return boxed_ + hashed_ - stale_; }
  void for_each(const std::function<void(KeyView, std::uint64_t&)>& visit);

 private:
  /// `tag` is a short key itself; for a long one, the top bit, some bits of its hash, and its offset in `long_keys_`.
  struct Slot {
    Word tag;
    std::uint64_t value;
  };
  static constexpr unsigned kOffsetBits = 36;

  struct Box {
    struct Axis {
      unsigned shift = 0;
      Word mask = 0;
      std::uint64_t stride = 0;
    };

    /// The smallest box with at most four axes that holds every key within `bits`.
    static Box around(Word bits);
    std::uint64_t index(Word key) const {
      const auto along = [&](std::size_t i) { return (key >> axes[i].shift & axes[i].mask) * axes[i].stride; };
      return along(0) + along(1) + (axes[2].mask == 0 ? 0 : along(2) + along(3));
    }

    Word outside = ~Word{0};
    std::array<Axis, 4> axes;
    std::uint64_t cells = 1;
  };

  KeyView key_of(const Slot& slot) const {
    return KeyView(slot.tag < zr::kLongKey ? &slot.tag : &long_keys_[slot.tag & zr::low_bits(kOffsetBits)]);
  }
  static Word tag_of(std::uint64_t hash) { return zr::kLongKey | (hash >> (kOffsetBits + 1) << kOffsetBits); }

  std::size_t probe(KeyView key, std::uint64_t hash) const {
    const std::size_t last = slots_.size() - 1;
    std::size_t at = hash >> shift_;
    if (key.is_short()) {
      while (slots_[at].tag != key.head() && slots_[at].value != 0) at = (at + 1) & last;
      return at;
    }
    while (slots_[at].value != 0 &&
           ((slots_[at].tag ^ tag_of(hash)) >> kOffsetBits != 0 || key_of(slots_[at]) != key)) {
      at = (at + 1) & last;
    }
    return at;
  }
  std::uint64_t& hashed(KeyView key);
  void grow();
  void widen_box();
  void for_each_boxed(const std::function<void(KeyView, std::uint64_t&)>& visit);

  Box box_;
  Buffer<std::uint64_t> cells_;
  std::uint64_t boxed_ = 0;
  Buffer<Slot> slots_;
  unsigned shift_;
  std::uint64_t hashed_ = 0;
  std::uint64_t stale_ = 0;
  Word short_bits_ = 0;  // set in any short key
  std::uint64_t hashed_short_ = 0;
  Buffer<Word> long_keys_;
};

}  // namespace zermelo
