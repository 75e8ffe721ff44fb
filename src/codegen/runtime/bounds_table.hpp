#pragma once

#include "base/runtime/words.hpp"
#include "codegen/runtime/search_abi.hpp"

// The transposition table that the threads of alpha-beta share.
namespace zr {

template <u32 N>
ZR_INLINE u64 hash_of(const Words<N>& key) {
  u64 hash = 0;
#pragma GCC unroll 4
  for (u32 i = 0; i < N; ++i) {
    const u128 product = static_cast<u128>(hash ^ key.at[i] ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
    hash = static_cast<u64>(product >> 64) ^ static_cast<u64>(product);
  }
  return hash;
}

/// For a game in which a proof depends on the whole position.
struct NoZone {};

/// Entries hold whole keys, so a hit is never false. Each bucket is a sequence lock: a writer makes its version odd,
/// and a reader that sees it change takes that as a miss. A full bucket drops the entry that took least work.
/// `Range` is what is known of a position, in 32 bits.
template <u32 N, class Zone, class Range = ScoreRange>
class BoundsTable {
 public:
  using Key = Words<N>;
  static constexpr u32 kMoveBits = 10;
  static constexpr u32 kZoneWords = __is_same(Zone, NoZone) ? 0 : sizeof(Zone) / 8;
  static constexpr u32 kWords = N + kZoneWords;
  static constexpr u32 kWays = kWords == 1 ? 5 : kWords == 2 ? 3 : 2;

  struct Entry {
    Range range;
    u32 move = 0;  // 1 more than the number of the last one that reached a goal
    Zone zone{};   // of the proof of a lower bound above 0, or of an upper bound below it
  };

  /// The spare bits of a key hold the move, and above that the bit width of the work, which is 0 in an empty way.
  struct alignas(64) Bucket {
    u32 version;
    u32 ranges[kWays];
    u64 words[kWays][kWords];
  };

  BoundsTable() = default;
  explicit BoundsTable(const Probe& probe)
      : buckets_(static_cast<Bucket*>(probe.buckets)), mask_(probe.bucket_mask), is_shared_(probe.busy != nullptr) {}

  ZR_INLINE void prefetch(u64 hash) const { __builtin_prefetch(&buckets_[hash & mask_]); }

  ZR_INLINE Entry find(const Key& key, u64 hash) const {
    const Bucket& bucket = buckets_[hash & mask_];
    const u32 version = load(bucket.version);
    const u32 way = way_of(bucket, key);
    if (way == kWays) return {};
    const Entry entry = entry_at(bucket, way);
    return version % 2 == 0 && load(bucket.version) == version ? entry : Entry{};
  }

  /// Narrows what is known, unless another thread is writing there. Returns whether the key is new.
  ZR_INLINE bool add(const Key& key, u64 hash, Entry entry, u64 work) {
    Bucket& bucket = buckets_[hash & mask_];
    u32 version = load(bucket.version) & ~1U;
    if (is_shared_ &&
        !__atomic_compare_exchange_n(&bucket.version, &version, version + 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
      return false;
    u64 width = bit_width(work | 1);
    u32 way = way_of(bucket, key);
    const bool is_new = way == kWays;
    if (is_new) {
      way = cheapest_way(bucket);
    } else {
      entry = merged(entry_at(bucket, way), entry);
      if (work_at(bucket, way) > width) width = work_at(bucket, way);
    }
    u64 words[kWords];
    __builtin_memcpy(words, &key, sizeof key);
    __builtin_memcpy(words + N, &entry.zone, 8 * kZoneWords);
    words[N - 1] |= (width << kMoveBits | entry.move) << kKeyBits;
    for (u32 i = 0; i < kWords; ++i) store(bucket.words[way][i], words[i]);
    store(bucket.ranges[way], entry.range.packed());
    store(bucket.version, version + 2);
    return is_new;
  }

  static void spread(void* memory, u64 first, u64 end, u64 old_count, u64 count) {
    auto* buckets = static_cast<Bucket*>(memory);
    for (u64 index = first; index < end; ++index) {
      const Bucket old = buckets[index];
      buckets[index] = {};
      for (u32 way = 0; way < kWays; ++way) {
        if (work_at(old, way) == 0) continue;
        Key key;
        __builtin_memcpy(&key, old.words[way], sizeof key);
        key.at[N - 1] &= low_bits(kKeyBits);
        const u64 home = hash_of(key) & (count - 1);
        if ((home & (old_count - 1)) != index) continue;  // it was left behind when an earlier growth was stopped
        Bucket& bucket = buckets[home];
        bucket.ranges[way] = old.ranges[way];
        __builtin_memcpy(bucket.words[way], old.words[way], 8 * kWords);
      }
    }
  }

  /// A record is an entry's words, and then its range.
  static constexpr u64 kRecordWords = kWords + 1;

  static u64* collect(const void* memory, u64 first, u64 end, u64* records) {
    constexpr u64 kLeastWidthOfWork = 7;
    for (const Bucket* bucket = static_cast<const Bucket*>(memory) + first; first++ < end; ++bucket) {
      for (u32 way = 0; way < kWays; ++way) {
        if (work_at(*bucket, way) < kLeastWidthOfWork) continue;
        __builtin_memcpy(records, bucket->words[way], 8 * kWords);
        records[kWords] = bucket->ranges[way];
        records += kRecordWords;
      }
    }
    return records;
  }

  static void restore(const Probe& probe, const u64* records, const u64* end) {
    for (BoundsTable table(probe); records + kRecordWords <= end; records += kRecordWords) {
      Bucket saved{0, {static_cast<u32>(records[kWords])}, {}};
      __builtin_memcpy(saved.words[0], records, 8 * kWords);
      Key key;
      __builtin_memcpy(&key, records, sizeof key);
      key.at[N - 1] &= low_bits(kKeyBits);
      table.add(key, hash_of(key), entry_at(saved, 0), low_bits(static_cast<u32>(work_at(saved, 0))));
    }
  }

 private:
  static constexpr u32 kKeyBits = 64 - kSpareKeyBits;

  template <class T>
  ZR_INLINE static T load(const T& place) {
    return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
  }
  template <class T>
  ZR_INLINE static void store(T& place, T value) {
    __atomic_store_n(&place, value, __ATOMIC_RELEASE);
  }

  ZR_INLINE static u64 work_at(const Bucket& bucket, u32 way) {
    return load(bucket.words[way][N - 1]) >> (kKeyBits + kMoveBits);
  }
  ZR_INLINE static u32 way_of(const Bucket& bucket, const Key& key) {
    u32 found = kWays;
#pragma GCC unroll 5
    for (u32 way = 0; way < kWays; ++way) {
      const u64 last = load(bucket.words[way][N - 1]);
      u64 difference = (last ^ key.at[N - 1]) << kSpareKeyBits | u64{last == 0};
      for (u32 i = 0; i + 1 < N; ++i) difference |= load(bucket.words[way][i]) ^ key.at[i];
      found = difference == 0 ? way : found;
    }
    return found;
  }
  ZR_INLINE static u32 cheapest_way(const Bucket& bucket) {
    u64 least = ~u64{0};
#pragma GCC unroll 5
    for (u32 way = 0; way < kWays; ++way) {
      const u64 rank = work_at(bucket, way) * 8 + way;
      least = rank < least ? rank : least;
    }
    return least % 8;
  }
  ZR_INLINE static Entry entry_at(const Bucket& bucket, u32 way) {
    Entry entry{Range::unpacked(load(bucket.ranges[way])),
                static_cast<u32>(bits_at(load(bucket.words[way][N - 1]), kKeyBits, kMoveBits))};
    u64 words[kZoneWords + 1];
    for (u32 i = N; i < kWords; ++i) words[i - N] = load(bucket.words[way][i]);
    __builtin_memcpy(&entry.zone, words, 8 * kZoneWords);
    return entry;
  }
  ZR_INLINE static Entry merged(Entry old, const Entry& fresh) {
    if constexpr (kZoneWords > 0) {
      const bool raises = fresh.range.lower > old.range.lower;
      const bool lowers = fresh.range.upper < old.range.upper;
      if ((raises && fresh.range.lower > 0) || (lowers && fresh.range.upper < 0)) old.zone = fresh.zone;
    }
    old.range.narrow(fresh.range);
    if (fresh.move != 0) old.move = fresh.move;
    return old;
  }

  Bucket* buckets_;
  u64 mask_;
  bool is_shared_;
};

}  // namespace zr
