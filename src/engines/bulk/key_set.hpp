#pragma once

#include "base/workers.hpp"
#include "engines/game/key_list.hpp"

namespace zermelo::bulk {

/// A list of distinct keys with a hash index. A slot is four bytes: a key's number plus 1, under some bits of its hash.
class KeySet {
 public:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;

  explicit KeySet(KeyList keys) : keys_(std::move(keys)), slots_(keys_.budget()) {}

  const KeyList& keys() const { return keys_; }
  /// For a change to the keys, which drops the index.
  KeyList& edit() {
    slots_.release();
    room_ = 0;
    return keys_;
  }

  /// Makes the index, with room for `count` keys in all, unless it has that.
  void reserve(std::size_t count, Workers* workers = nullptr);

  // These need the index. A look-up misses the cache twice, so batches take it in three stages.
  void prefetch_slot(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }
  /// The number of the first key that may be this one.
  std::uint32_t likely(std::uint64_t hash) const {
    std::size_t at = home(hash);
    while (slots_[at] != 0 && !may_be(slots_[at], hash)) at = next(at);
    return (slots_[at] & number_mask_) - 1;
  }
  std::uint32_t find(KeyView key, std::uint64_t hash) const { return (slots_[probe(key, hash)] & number_mask_) - 1; }
  /// Within the room that is reserved.
  void insert(KeyView key, std::uint64_t hash) {
    std::uint32_t& slot = slots_[probe(key, hash)];
    if (slot != 0) return;
    keys_.push_back(key);
    slot = slot_for(keys_.size() - 1, hash);
  }

 private:
  std::size_t home(std::uint64_t hash) const {
    return static_cast<std::size_t>(static_cast<zr::u128>(hash) * slots_.size() >> 64);
  }
  std::size_t next(std::size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }
  static std::uint32_t tag(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 4); }
  bool may_be(std::uint32_t slot, std::uint64_t hash) const { return (slot ^ tag(hash)) <= number_mask_; }
  std::uint32_t slot_for(std::size_t number, std::uint64_t hash) const {
    return (tag(hash) & ~number_mask_) | static_cast<std::uint32_t>(number + 1);
  }
  std::size_t probe(KeyView key, std::uint64_t hash) const {
    std::size_t at = home(hash);
    while (slots_[at] != 0 && !(may_be(slots_[at], hash) && keys_[(slots_[at] & number_mask_) - 1] == key))
      at = next(at);
    return at;
  }
  void index(std::size_t first, std::size_t end, bool is_shared);

  KeyList keys_;
  Buffer<std::uint32_t> slots_;
  std::size_t room_ = 0;
  std::uint32_t number_mask_ = 0;
};

}  // namespace zermelo::bulk
