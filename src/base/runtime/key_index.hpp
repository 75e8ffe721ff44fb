#pragma once

#include "base/runtime/bits.hpp"

// Finding a key in a KeyMap (engines/game/key_map.hpp), for the program and for kernels alike.
namespace zr {

ZR_INLINE u64 mix(u64 word) {
  const u128 product = static_cast<u128>(word ^ 0x2D358DCCAA6C78A5) * 0x9E3779B97F4A7C15;
  return (static_cast<u64>(product) ^ static_cast<u64>(product >> 64)) * 0xD6E8FEB86659FD93;
}

/// Its high bits are the best mixed.
ZR_INLINE u64 hash_of_key(const u64* key) {
  if (*key < kLongKey) return mix(*key);
  u64 hash = 0;
  for (u64 i = 1; i < key_length(*key); ++i) hash = mix(hash ^ key[i]);
  return hash;
}

struct KeyIndex {
  /// `tag` is a short key itself; for a long one, the top bit, some bits of its hash, and its offset in `long_keys`.
  struct Slot {
    u64 tag;
    u64 value;
  };
  static constexpr u32 kOffsetBits = 36;

  /// The short keys that use only some runs of bits, numbered for a flat array.
  struct Box {
    struct Axis {
      u32 shift = 0;
      u64 mask = 0;
      u64 stride = 0;
    };

    ZR_INLINE bool holds(u64 head) const { return (head & outside) == 0; }
    ZR_INLINE u64 index(u64 key) const {
      const auto along = [&](u32 i) { return (key >> axes[i].shift & axes[i].mask) * axes[i].stride; };
      return along(0) + along(1) + (axes[2].mask == 0 ? 0 : along(2) + along(3));
    }

    u64 outside = ~u64{0};
    Axis axes[4];
    u64 cells = 1;
  };

  static u64 tag_of(u64 hash) { return kLongKey | (hash >> (kOffsetBits + 1) << kOffsetBits); }
  const u64* key_of(const Slot& slot) const {
    return slot.tag < kLongKey ? &slot.tag : &long_keys[slot.tag & low_bits(kOffsetBits)];
  }

  /// The slot that holds the key, or else the empty one where it belongs.
  ZR_INLINE u64 probe(const u64* key, u64 hash) const {
    u64 at = hash >> shift;
    if (*key < kLongKey) {
      while (slots[at].tag != *key && slots[at].value != 0) at = (at + 1) & last_slot;
      return at;
    }
    for (; slots[at].value != 0; at = (at + 1) & last_slot) {
      if ((slots[at].tag ^ tag_of(hash)) >> kOffsetBits != 0 || *key_of(slots[at]) != *key) continue;
      u64 differences = 0;  // keys are too short for memcmp to pay
      for (u64 i = 1; i < key_length(*key); ++i) differences |= key_of(slots[at])[i] ^ key[i];
      if (differences == 0) break;
    }
    return at;
  }

  ZR_INLINE u64 find(const u64* key) const {
    return box.holds(*key) ? cells[box.index(*key)] : slots[probe(key, hash_of_key(key))].value;
  }

  Box box;
  const u64* cells = nullptr;
  const Slot* slots = nullptr;
  u64 last_slot = 0;
  u32 shift = 0;
  const u64* long_keys = nullptr;
};

}  // namespace zr
