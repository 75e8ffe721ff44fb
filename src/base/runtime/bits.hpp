#pragma once

#include "base/runtime/abi.hpp"
#include "base/runtime/words.hpp"

// Keys are bit streams, filled from the lowest bit of the first word.
namespace zr {

ZR_INLINE u64 key_length(u64 head) { return head < kLongKey ? 1 : 1 + (head - kLongKey); }
ZR_INLINE u64 zigzag(i64 value) { return static_cast<u64>(value) << 1 ^ static_cast<u64>(value >> 63); }
ZR_INLINE i64 unzigzag(u64 code) { return static_cast<i64>(code >> 1 ^ (0 - (code & 1))); }

/// A width of 0 to 64 bits is stored in 6: 63 stands for 64.
ZR_INLINE u32 width_for(u64 value) { return value >> 62 != 0 ? 64 : bit_width(value); }

/// What any writer of bits can do with its `put`.
template <class Self>
struct NumberWriter {
  ZR_INLINE void put_width(u32 width) { self().put(width == 64 ? 63 : width, 6); }
  ZR_INLINE void put_size(u64 value) {
    put_width(width_for(value));
    self().put(value, width_for(value));
  }
  ZR_INLINE void put_int(i64 value) { put_size(zigzag(value)); }
  ZR_INLINE void put_bits(u64 bits, u32 count) { self().put(bits, count); }
  template <u32 N>
  ZR_INLINE void put_bits(const Words<N>& bits, u32 count) {
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i) self().put(bits.at[i], i + 1 < N ? 64 : count - 64 * i);
  }
  ZR_INLINE Self& self() { return static_cast<Self&>(*this); }
};

class Writer : public NumberWriter<Writer> {
 public:
  explicit Writer(Sink& sink) : sink_(&sink) {}

  /// `value` has no bit set beyond its `bits`.
  ZR_INLINE void put(u64 value, u32 bits) {
    word_ |= value << used_;
    if (used_ + bits >= 64) {
      spill(*sink_, word_, spilled_++);
      word_ = value >> 1 >> (63 - used_);
    }
    used_ = (used_ + bits) & 63;
  }

  bool is_long() const { return spilled_ != 0; }
  /// Pads a short key until it is long.
  ZR_INLINE void lengthen() {
    if (spilled_ == 0) put(0, 64 - used_);
  }

  /// Returns the key's first word. A long key is now in the sink, and a short one is not.
  ZR_INLINE u64 head() {
    if (spilled_ == 0) return word_;
    if (used_ > 0) spill(*sink_, word_, spilled_++);
    return *(sink_->at - spilled_ - 1) = kLongKey + spilled_;
  }
  ZR_INLINE void finish() {
    if (spilled_ == 0) return sink_->push(word_);
    head();
  }

 private:
  [[gnu::noinline]] static void spill(Sink& sink, u64 word, u64 earlier) {
    if (earlier == 0) sink.push(0);
    sink.push(word);
  }

  Sink* sink_;
  u64 word_ = 0;
  u32 used_ = 0;
  u64 spilled_ = 0;
};

/// By value, so that the usual path can keep its writer in registers.
template <class AnyWriter>
ZR_COLD AnyWriter with_high_part(AnyWriter writer, i64 high_part) {
  writer.put_int(high_part);
  return writer;
}

class Reader {
 public:
  explicit Reader(const u64* key) : words_(*key < kLongKey ? key : key + 1) {}

  ZR_INLINE u64 get(u32 bits) {
    if (bits == 0) return 0;
    const u64* word = words_ + at_ / 64;
    const u32 offset = at_ % 64;
    at_ += bits;
    return (word[0] >> offset | (offset + bits > 64 ? word[1] << (64 - offset) : 0)) & low_bits(bits);
  }
  ZR_INLINE void get_bits(u64& bits, u32 count) { bits = get(count); }
  template <u32 N>
  ZR_INLINE void get_bits(Words<N>& bits, u32 count) {
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i) bits.at[i] = get(i + 1 < N ? 64 : count - 64 * i);
  }
  ZR_INLINE u32 get_width() {
    const auto code = static_cast<u32>(get(6));
    return code == 63 ? 64 : code;
  }
  ZR_INLINE u64 get_size() { return get(get_width()); }
  ZR_INLINE i64 get_int() { return unzigzag(get_size()); }
  ZR_INLINE i64 get_range(i64 low, u32 bits) { return static_cast<i64>(get(bits) + static_cast<u64>(low)); }

 private:
  const u64* words_;
  u64 at_ = 0;
};

}  // namespace zr
