#pragma once

#include <array>
#include <functional>

#include "base/buffer.hpp"
#include "ir/keys/key.hpp"

namespace zermelo {

/// Maps keys to 64-bit values, of which 0 means absent. It is exact: a long key is kept whole.
///
/// It starts as a hash table. Whenever that has to grow, and the short keys turn out to fill a good share of the box
/// spanned by the bits they use, they move to a flat array over that box. So heaps and coordinates get the table that
/// one would write by hand, without declared bounds.
class KeyMap {
 public:
  explicit KeyMap(Budget& budget);

  [[gnu::always_inline]] std::uint64_t find(KeyView key) const { return index_.find(key.begin()); }
  /// For generated code to find keys with. It stays up to date.
  const zr::KeyIndex& index() const { return index_; }

  void prefetch(KeyView key) const {
    if (index_.box.holds(key.head())) return __builtin_prefetch(&cells_[index_.box.index(key.head())]);
    const Slot* home = &slots_[hash_of(key) >> index_.shift];
    __builtin_prefetch(home);
    __builtin_prefetch(home + 3);
  }

  /// A second stage for a long key, some time after the first: fetches the words that it will be compared with.
  void prefetch_words(KeyView key) const {
    const std::uint64_t hash = hash_of(key);
    for (std::size_t at = hash >> index_.shift; slots_[at].value != 0; at = (at + 1) & (slots_.size() - 1)) {
      if ((slots_[at].tag ^ tag_of(hash)) >> kOffsetBits == 0) return __builtin_prefetch(key_of(slots_[at]).begin());
    }
  }
  bool has_long_keys() const { return !long_keys_.empty(); }
  /// Whether look-ups are likely to miss the cache.
  bool is_large() const { return slots_.size() > 1 << 15 || cells_.size() > 1 << 16; }

  /// The value of `key`. If that is 0, the caller must set it before the next call.
  std::uint64_t& operator[](KeyView key) {
    if ((key.head() & index_.box.outside) != 0) return hashed(key);
    std::uint64_t& value = cells_[index_.box.index(key.head())];
    boxed_ += value == 0 ? 1 : 0;
    return value;
  }

  std::uint64_t size() const { return boxed_ + hashed_ - stale_; }
  void for_each(const std::function<void(KeyView, std::uint64_t&)>& visit);

 private:
  using Slot = zr::KeyIndex::Slot;
  using Box = zr::KeyIndex::Box;
  static constexpr unsigned kOffsetBits = zr::KeyIndex::kOffsetBits;

  KeyView key_of(const Slot& slot) const { return KeyView(index_.key_of(slot)); }
  static Word tag_of(std::uint64_t hash) { return zr::KeyIndex::tag_of(hash); }
  void update_index();
  std::uint64_t& hashed(KeyView key);
  void grow();
  void widen_box();
  void for_each_boxed(const std::function<void(KeyView, std::uint64_t&)>& visit);

  zr::KeyIndex index_;
  Buffer<std::uint64_t> cells_;
  std::uint64_t boxed_ = 0;
  Buffer<Slot> slots_;
  std::uint64_t hashed_ = 0;
  std::uint64_t stale_ = 0;
  Word short_bits_ = 0;  // set in any short key
  std::uint64_t hashed_short_ = 0;
  Buffer<Word> long_keys_;
};

}  // namespace zermelo
