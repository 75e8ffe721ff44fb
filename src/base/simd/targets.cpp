// Compiled twice: for the plainest processor into the program, and for every instruction set into a plugin.
#include "base/simd/loops.hpp"

#ifdef ZERMELO_PLUGIN
#include <hwy/contrib/sort/vqsort.h>
#else
#define HWY_COMPILE_ONLY_STATIC
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/simd/targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zermelo::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T, class Tag, class Vector>
HWY_INLINE auto matches(Tag tag, const T* values, std::uint64_t rest, std::uint64_t left, Vector wanted) {
  const Vector right = hn::Reverse(tag, hn::LoadU(tag, values + rest - left - (hn::Lanes(tag) - 1)));
  return hn::Eq(hn::Xor(hn::LoadU(tag, values + left), wanted), right);
}

template <class T>
HWY_INLINE bool find_split(const T* values, std::uint64_t rest, std::uint64_t left, std::uint64_t last,
                           std::uint32_t value) {
  if (value != static_cast<T>(value)) return false;
  const hn::ScalableTag<T> tag;
  const std::uint64_t lanes = hn::Lanes(tag);
  const auto wanted = hn::Set(tag, static_cast<T>(value));
  for (; left + 4 * lanes <= last + 1; left += 4 * lanes) {
    const auto first =
        hn::Or(matches(tag, values, rest, left, wanted), matches(tag, values, rest, left + lanes, wanted));
    const auto second = hn::Or(matches(tag, values, rest, left + 2 * lanes, wanted),
                               matches(tag, values, rest, left + 3 * lanes, wanted));
    if (!hn::AllFalse(tag, hn::Or(first, second))) return true;
  }
  for (; left + lanes <= last + 1; left += lanes) {
    if (!hn::AllFalse(tag, matches(tag, values, rest, left, wanted))) return true;
  }
  for (; left <= last; ++left) {
    if (static_cast<std::uint32_t>(values[left] ^ values[rest - left]) == value) return true;
  }
  return false;
}

bool narrow_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
                  std::uint32_t wanted) {
  return find_split(values, rest, first, last, wanted);
}

bool wide_split(const std::uint32_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
                std::uint32_t wanted) {
  return find_split(values, rest, first, last, wanted);
}

void cover_bits(const std::uint8_t* bits, const std::uint32_t* offsets, std::size_t count, std::uint8_t* wanted) {
  const hn::CappedTag<std::uint8_t, kCoverBytes> tag;
  for (std::size_t byte = 0; byte < kCoverBytes; byte += hn::Lanes(tag)) {
    auto open = hn::LoadU(tag, wanted + byte);
    for (std::size_t i = 0; i < count && !hn::AllTrue(tag, hn::Eq(open, hn::Zero(tag))); i += kCoverGroup) {
#pragma GCC unroll 8
      for (std::size_t j = 0; j < kCoverGroup; ++j)
        open = hn::AndNot(hn::LoadU(tag, bits + byte + offsets[i + j]), open);
    }
    hn::StoreU(open, tag, wanted + byte);
  }
}

/// Short keys have their top bit clear, so they compare as signed numbers, for which more processors have an
/// instruction.
template <std::size_t Lanes>
HWY_INLINE void least_images(const std::int64_t* tables, const Chunk* chunks, std::size_t chunk_count,
                             std::size_t images, std::uint64_t* keys, std::size_t count) {
  const hn::CappedTag<std::int64_t, Lanes> tag;
  for (std::uint64_t* key = keys; key != keys + count; ++key) {
    auto least = hn::Set(tag, static_cast<std::int64_t>(*key));
    for (std::size_t lane = 0; lane < images; lane += hn::Lanes(tag)) {
      auto image = hn::Zero(tag);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < chunk_count; ++i) {
        const std::size_t entry = i * 256 + (*key >> chunks[i].shift & chunks[i].mask);
        image = hn::Xor(image, hn::LoadU(tag, tables + entry * images + lane));
      }
      least = hn::Min(least, image);
    }
    *key = static_cast<std::uint64_t>(hn::GetLane(hn::MinOfLanes(tag, least)));
  }
}

/// The usual numbers of chunks and of images each get a loop in which they are constants.
template <std::size_t Chunks = 9>
HWY_INLINE void least_of_size(const std::int64_t* tables, const Chunk* chunks, std::size_t chunk_count,
                              std::size_t images, std::uint64_t* keys, std::size_t count) {
  if constexpr (Chunks > 1) {
    if (chunk_count < Chunks) return least_of_size<Chunks - 1>(tables, chunks, chunk_count, images, keys, count);
  }
  const std::size_t size = Chunks < 9 ? Chunks : chunk_count;
  if (images == 1) return least_images<1>(tables, chunks, size, 1, keys, count);
  if (images == kImageLanes) return least_images<kImageLanes>(tables, chunks, size, kImageLanes, keys, count);
  least_images<kImageLanes>(tables, chunks, size, images, keys, count);
}

void least(const std::uint64_t* tables, const Chunk* chunks, std::size_t chunk_count, std::size_t images,
           std::uint64_t* keys, std::size_t count) {
  least_of_size(reinterpret_cast<const std::int64_t*>(tables), chunks, chunk_count, images, keys, count);
}

}  // namespace zermelo::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zermelo::simd {

HWY_EXPORT(narrow_split);
HWY_EXPORT(wide_split);
HWY_EXPORT(cover_bits);
HWY_EXPORT(least);

namespace {

void sort_words(std::uint64_t* words, std::size_t count) {
#ifdef ZERMELO_PLUGIN
  hwy::Sorter()(words, count, hwy::SortAscending());
#else
  std::sort(words, words + count);
#endif
}

// Apart from the exported names, since newer Highway's macros declare variables, which would be `extern` there.
constexpr Loops kDispatched{[](auto... given) { return HWY_DYNAMIC_DISPATCH(narrow_split)(given...); },
                            [](auto... given) { return HWY_DYNAMIC_DISPATCH(wide_split)(given...); },
                            [](auto... given) { return HWY_DYNAMIC_DISPATCH(cover_bits)(given...); },
                            [](auto... given) { return HWY_DYNAMIC_DISPATCH(least)(given...); }, sort_words};

}  // namespace

#ifdef ZERMELO_PLUGIN
extern "C" [[gnu::visibility("default")]] const Loops zermelo_plugin = kDispatched;
#else
const Loops kPlainLoops = kDispatched;
#endif

}  // namespace zermelo::simd
#endif
