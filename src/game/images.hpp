#pragma once

#include <cstddef>
#include <cstdint>

namespace zermelo {

/// Replaces each of `count` short keys by the least of itself and its images. An image is the OR of a table's entries
/// for the key's `bytes` lowest bytes; `tables` has, for each byte and each of its values, `images` entries side by
/// side. `images` is 1 or a multiple of kImageLanes.
void take_least_images(const std::uint64_t* tables, std::size_t bytes, std::size_t images, std::uint64_t* keys,
                       std::size_t count);
constexpr std::size_t kImageLanes = 8;

}  // namespace zermelo
