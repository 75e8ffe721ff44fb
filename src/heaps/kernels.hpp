#pragma once

#include <cstddef>
#include <cstdint>

namespace zermelo::heaps {

// The SIMD loops. Each runs the best version that the processor has.

/// Whether `values[left] ^ values[rest - left]` is `wanted` for some `left` from `first` to `last`.
bool has_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
               std::uint32_t wanted);
bool has_split(const std::uint32_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
               std::uint32_t wanted);

constexpr std::size_t kCoverBytes = 64;
constexpr std::size_t kCoverGroup = 8;
/// Clears each of the kCoverBytes * 8 bits of `wanted` that is set at one of the offsets from `bits`. It stops when
/// none is left. `count` is a multiple of kCoverGroup.
void cover(const std::uint8_t* bits, const std::uint32_t* offsets, std::size_t count, std::uint8_t* wanted);

}  // namespace zermelo::heaps
