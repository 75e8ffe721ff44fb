#pragma once

#include "base/runtime/abi.hpp"

// Everything that passes between the program and a module that searches by alpha-beta.
namespace zr {

/// A score is a margin; or 0 for a draw, and plus or minus this less the distance for a win or a loss.
constexpr int kWonNow = 30'000;
constexpr int kLargestMargin = kWonNow / 2;
constexpr u32 kDeepestSearch = 1000;
/// Of a key's last word, the table takes this many bits for itself.
constexpr u32 kSpareKeyBits = 16;
constexpr u64 kBusyMarks = 1 << 12;

/// As a goal for a search of couples: that the Grundy value itself be found. Any other goal asks if it is that value.
constexpr int kAnyNimber = -1;

struct ScoreRange {
  int lower = -kWonNow;
  int upper = kWonNow;

  ZR_INLINE u32 packed() const { return static_cast<u32>(lower + kWonNow) << 16 | static_cast<u32>(upper + kWonNow); }
  ZR_INLINE static ScoreRange unpacked(u32 bits) {
    return {static_cast<int>(bits >> 16) - kWonNow, static_cast<int>(bits & 0xffff) - kWonNow};
  }
  ZR_INLINE void narrow(const ScoreRange& other) {
    if (other.lower > lower) lower = other.lower;
    if (other.upper < upper) upper = other.upper;
  }
};

/// Moves are searched by `prefer`, and then by a weighted sum of these.
struct Ordering {
  enum Feature : u8 {
    kPoints,
    kAgain,
    kNumber,     // where it comes in the rules
    kHistory,    // how often it has reached a goal that others did not
    kChanges,    // the bits of the key that it changes
    kReplies,    // how few it leaves
    kBestReply,  // how little the best of those scores, or that none wins at once
    kThreats,    // the same for the mover, if the opponent were to pass
    kFreedom,    // how many moves the mover would then have
    kFeatures,
  };

  int weights[kFeatures];

  bool operator==(const Ordering& other) const = default;
};

/// One thread's part in finding whether a position's score reaches a goal.
struct Probe {
  enum class Status : u32 {
    Decided,
    Stopped,     // by `poll`
    KeyTooLong,  // for this module
    Unfit,       // play is too long or too wide, or a margin too large
  };

  const u64* position;
  int goal;
  int depth;  // at which it lies in a larger search; 0 for a placement game
  int bound;  // the result: a lower bound that reaches the goal, or an upper one below it

  // Shared by the threads.
  void* buckets;
  u64 bucket_mask;
  u64* busy;  // kBusyMarks hashes of positions that are being searched; null for one thread
  bool uses_symmetry;
  Ordering ordering;
  u64 sample_size;

  void* memory;  // this thread's. It starts as zeros, and lasts from one probe to the next.
  /// Reports the work since the last call. Returns true to stop.
  bool (*poll)(Probe& probe, u64 positions, u64 moves, u64 new_entries);
  /// Tells of a search of about `sample_size` positions.
  void (*sample)(Probe& probe, const u64* position, int goal, int depth);
  Status status;
};

struct SearchModule : Module {
  void (*test)(void* rules, Probe& probe);
  /// What the rules show with no search.
  ScoreRange (*bounds)(void* rules, Probe& probe);
  /// Moves the entries of some buckets to where they belong, now that there are `count`.
  void (*spread)(void* buckets, u64 first, u64 end, u64 old_count, u64 count);
  /// Writes out the entries of some buckets that took much work, and returns the end of those records.
  u64* (*collect)(const void* buckets, u64 first, u64 end, u64* records);
  void (*restore)(const Probe& probe, const u64* records, const u64* end);
  u64 record_words;
  u64 bucket_bytes;
  u64 entries_per_bucket;
  u64 memory_bytes;
  bool takes_ordering;
};

/// Makes the moves of a batch of keys from bitboards, in an order of its own.
struct BoardModule : Module {
  /// As a GameModule's. False if a move may fault.
  bool (*expand)(const u64* keys, u64 count, Sink& sink, Node* nodes);
};

}  // namespace zr
