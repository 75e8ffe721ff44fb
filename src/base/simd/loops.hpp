#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string_view>

// The SIMD loops. Highway's library takes longer to load than a small game takes to solve, so plain versions run until
// they have done enough work to pay for it.
namespace zermelo::simd {

constexpr std::size_t kCoverBytes = 64;
constexpr std::size_t kCoverGroup = 8;
constexpr std::size_t kImageLanes = 8;

/// Up to 8 bits of a key.
struct Chunk {
  unsigned shift;
  unsigned mask;
};

struct Loops {
  /// Whether `values[left] ^ values[rest - left]` is `wanted` for some `left` from `first` to `last`.
  template <class T>
  using HasSplit = bool (*)(const T* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
                            std::uint32_t wanted);

  HasSplit<std::uint16_t> has_narrow_split;
  HasSplit<std::uint32_t> has_wide_split;
  /// Clears each of the kCoverBytes * 8 bits of `wanted` that is set at one of the offsets from `bits`. It stops when
  /// none is left. `count` is a multiple of kCoverGroup.
  void (*cover)(const std::uint8_t* bits, const std::uint32_t* offsets, std::size_t count, std::uint8_t* wanted);
  /// Replaces each of `count` short keys by the least of itself and its images. An image is the XOR of a table's
  /// entries for the key's chunks; `tables` has, for each chunk and each of 256 values, `images` entries side by side.
  /// `images` is 1 or a multiple of kImageLanes.
  void (*take_least_images)(const std::uint64_t* tables, const Chunk* chunks, std::size_t chunk_count,
                            std::size_t images, std::uint64_t* keys, std::size_t count);
  void (*sort)(std::uint64_t* words, std::size_t count);
};

extern const Loops kPlainLoops;
inline std::atomic<const Loops*> loaded_loops = nullptr;
std::string_view plugin_bytes();
const Loops& loops_after_counting(std::uint64_t work);

/// `work` is about the nanoseconds that the plain version would take.
inline const Loops& loops_for(std::uint64_t work) {
  const Loops* best = loaded_loops.load(std::memory_order_acquire);
  return best != nullptr ? *best : loops_after_counting(work);
}

inline bool has_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
                      std::uint32_t wanted) {
  return loops_for(last + 1 - std::min(first, last)).has_narrow_split(values, rest, first, last, wanted);
}
inline bool has_split(const std::uint32_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
                      std::uint32_t wanted) {
  return loops_for(last + 1 - std::min(first, last)).has_wide_split(values, rest, first, last, wanted);
}

}  // namespace zermelo::simd
