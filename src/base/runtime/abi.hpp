#pragma once

#include "base/runtime/faults.hpp"
#include "base/runtime/integers.hpp"

// Everything that passes between the program and a compiled module.
namespace zr {

/// A packed position is one word with its top bit clear, or this bit plus a count, and then that many words.
constexpr u64 kLongKey = u64{1} << 63;

/// Where words are written.
struct Sink {
  u64* begin;
  u64* at;
  u64* end;
  void (*grow)(Sink&);   // makes room for one more word at least
  bool tracing;          // report each move's variables before trying it
  bool probing = false;  // with `tracing`: report nothing, and stop once there is a move
  u64 tries = 0;         // candidates for a move, those that the rules refuse included

  ZR_INLINE void push(u64 word) {
    if (ZR_RARELY(at == end)) grow(*this);
    *at++ = word;
  }
};

/// What expanding one position found.
struct Node {
  u64 end;     // of its moves, as an offset in words
  i64 result;  // if it has no moves: -1, 0 or 1 for lose, draw or win; in a scoring game, the final points
};

/// Counts over the numbers in one field. They may wrap: any function of a position will do.
struct Measures {
  u32 cells;
  u32 zeros;
  u32 sum;
};

/// Numbers the sorted sequences e[0..N) over K values: the rank is the sum of C(e[i] + i, i + 1).
struct BagTable {
  const u64* term;       // [i * K + e]
  const u64* by_prefix;  // [v * (N + 1) + p]: the rank is the sum of these for v in 1..K, p elements being below v
  const u64* counts;     // [rank], as a Counts word; null for a large bag
};

/// The `bits` of a set that is not packed as a bitmap.
constexpr u32 kNoBitmap = 65;

/// One node of a field's type, with its bounds worked out.
struct Extent {
  i64 low;
  i64 high;
  i64 size;
  i64 columns;
  u32 bits;  // of a range, of a ranked bag, of a set, or the low bits of an int field
  BagTable bag;
};

struct Module;

/// What `stuck ... if` gives where none of its conditions holds.
constexpr i64 kAsUsual = 2;
constexpr i64 or_as_usual(i64 result, i64 usual) { return result == kAsUsual ? usual : result; }

struct Setup {
  const int* stop;
  __UINTPTR_TYPE__ stack_floor;
  const Extent* extents;
  i64 stuck;
  const Module* module;
};

/// Solved values by key: 0 if unknown, else the value plus kAnswerBias.
struct Answers {
  const u8* values;
  u64 size;
  // If not 0: the last `period` values repeat for ever. `inverse` is 2^64 / period, rounded up.
  u64 period;
  u64 inverse;
};
constexpr i64 kAnswerBias = 2;

constexpr u32 kMostAxes = 6;

/// Solved outcomes of a game of numbers: a bit for each position in a box, which is set for a win.
struct OutcomeBits {
  const u64* wins = nullptr;
  u64 solved = 0;  // the bits from the first up to this
  i64 origin = 0;  // the bit of the box's lowest corner
  i64 low[kMostAxes] = {};
  u64 extent[kMostAxes] = {};
  i64 stride[kMostAxes] = {};
};

/// The next tokens of the input, already parsed.
struct Numbers {
  const i64* next;
  const i64* end;
};

constexpr u32 kMostValueKinds = 11;

/// What `main` touches without a call.
struct Console {
  Numbers numbers;
  Answers answers[kMostValueKinds];  // by Query
  Sink* key;                         // for a long key that is asked about
  const OutcomeBits* outcomes;
};

/// A site is an index into a table that the program keeps: a place in the rules, and what is wanted there.
/// A wire is a value flattened to numbers: a list is its length and then its elements, and text its length and then
/// its bytes, eight to a number.
/// Any of these may throw. A module has no clean-up to run, since its memory is freed as a whole.
struct Host {
  void* (*allocate)(u32 size_class);  // 1 << size_class bytes
  void (*release)(void* block, u32 size_class);
  void (*fail)(u32 site, Fault fault, i64 a, i64 b);
  void (*halt)();
  void (*worked)(u32 site, u64 steps);  // only the VM counts them
  const i64* (*exchange)(u32 site, const i64* wire);
  i64 (*ask)(u32 site, u64 key_head);
  i64 (*read_int)(u32 site);
  Numbers (*read_line_numbers)(u32 site);
  void (*write)(const char8_t* text, u64 size);
};

struct Module {
  void* (*create)(const Setup* setup, const i64* params);
};

/// The rules as they are written, and `main`.
struct GameModule : Module {
  void (*expand)(void* rules, const u64* keys, u64 count, Sink& sink, Node* nodes);
  void (*transform)(void* rules, u32 symmetry, const u64* key, Sink& sink);
  void (*measure)(void* rules, const u64* keys, u64 count, Measures* measures);  // for each key and field
  void (*run_main)(void* rules, Console& console);
};

}  // namespace zr
