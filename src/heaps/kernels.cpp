#include "heaps/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heaps/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zermelo::heaps::HWY_NAMESPACE {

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

}  // namespace zermelo::heaps::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zermelo::heaps {

HWY_EXPORT(narrow_split);
HWY_EXPORT(wide_split);
HWY_EXPORT(cover_bits);

bool has_split(const std::uint16_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
               std::uint32_t wanted) {
  return HWY_DYNAMIC_DISPATCH(narrow_split)(values, rest, first, last, wanted);
}

bool has_split(const std::uint32_t* values, std::uint64_t rest, std::uint64_t first, std::uint64_t last,
               std::uint32_t wanted) {
  return HWY_DYNAMIC_DISPATCH(wide_split)(values, rest, first, last, wanted);
}

void cover(const std::uint8_t* bits, const std::uint32_t* offsets, std::size_t count, std::uint8_t* wanted) {
  HWY_DYNAMIC_DISPATCH(cover_bits)(bits, offsets, count, wanted);
}

}  // namespace zermelo::heaps
#endif
