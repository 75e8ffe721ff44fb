#include "game/images.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "game/images.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zermelo::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Short keys have their top bit clear, so they compare as signed numbers, for which more processors have an
/// instruction.
template <std::size_t Bytes, std::size_t Lanes>
HWY_INLINE void least_images(const std::int64_t* tables, std::size_t images, std::uint64_t* keys, std::size_t count) {
  const hn::CappedTag<std::int64_t, Lanes> tag;
  for (std::uint64_t* key = keys; key != keys + count; ++key) {
    auto least = hn::Set(tag, static_cast<std::int64_t>(*key));
    for (std::size_t lane = 0; lane < images; lane += hn::Lanes(tag)) {
      auto image = hn::Zero(tag);
#pragma GCC unroll 8
      for (std::size_t byte = 0; byte < Bytes; ++byte)
        image = hn::Or(image, hn::LoadU(tag, tables + (byte * 256 + (*key >> 8 * byte & 255)) * images + lane));
      least = hn::Min(least, image);
    }
    *key = static_cast<std::uint64_t>(hn::GetLane(hn::MinOfLanes(tag, least)));
  }
}

template <std::size_t Bytes = 8>
HWY_INLINE void least_of_size(const std::int64_t* tables, std::size_t bytes, std::size_t images, std::uint64_t* keys,
                              std::size_t count) {
  if constexpr (Bytes > 1) {
    if (bytes < Bytes) return least_of_size<Bytes - 1>(tables, bytes, images, keys, count);
  }
  if (images == 1) return least_images<Bytes, 1>(tables, 1, keys, count);
  if (images == kImageLanes) return least_images<Bytes, kImageLanes>(tables, kImageLanes, keys, count);
  least_images<Bytes, kImageLanes>(tables, images, keys, count);
}

void least(const std::uint64_t* tables, std::size_t bytes, std::size_t images, std::uint64_t* keys, std::size_t count) {
  least_of_size(reinterpret_cast<const std::int64_t*>(tables), bytes, images, keys, count);
}

}  // namespace zermelo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zermelo {

HWY_EXPORT(least);

void take_least_images(const std::uint64_t* tables, std::size_t bytes, std::size_t images, std::uint64_t* keys,
                       std::size_t count) {
  HWY_DYNAMIC_DISPATCH(least)(tables, bytes, images, keys, count);
}

}  // namespace zermelo
#endif
