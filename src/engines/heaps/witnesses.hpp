#pragma once

#include <numeric>

#include "base/workers.hpp"
#include "engines/heaps/options.hpp"
#include "engines/heaps/sparse_space.hpp"

namespace zermelo::heaps {

/// Confirms guesses 512 heaps at a time, by finding a move to each smaller rare value.
///
/// A frequent value v has a plane: a bit for each recent heap that has it. Splitting off a small heap of value u ^ v
/// reaches u wherever that plane, shifted by the small heap, has a bit, so one OR finds many witnesses. The few that
/// the planes miss are searched for one by one.
template <class T>
class Witnesses {
 public:
  static constexpr std::uint64_t kLongestRun = 1 << 15;

  /// Chooses the planes and the small heaps from the first `known` values.
  Witnesses(const HeapRule& rule, const SparseSpace& space, std::uint32_t bound, const T* values, std::uint64_t known,
            Budget& budget)
      : rule_(rule), space_(space), plane_of_(bound, kNoPlane), offsets_(bound), planes_(budget) {
    std::vector<std::uint64_t> counts(bound);
    const std::uint64_t recent = std::min(known / 2, kLongestRun);
    for (std::uint64_t heap = known - recent; heap < known; ++heap) ++counts[values[heap]];
    std::vector<std::uint32_t> frequent(bound);
    std::iota(frequent.begin(), frequent.end(), 0);
    std::ranges::stable_sort(frequent, std::greater(), [&](std::uint32_t value) { return counts[value]; });
    for (; plane_count_ < std::min<std::size_t>(kMostPlanes, bound) && 1000 * counts[frequent[plane_count_]] > recent;
         ++plane_count_) {
      plane_of_[frequent[plane_count_]] = static_cast<std::uint8_t>(plane_count_);
      add_offsets(frequent[plane_count_], values, std::min(kLookBack, known / 2 - 1));
    }
    for (std::vector<std::uint32_t>& offsets : offsets_) {
      while (offsets.size() % simd::kCoverGroup != 0) offsets.push_back(offsets[0]);
    }
    planes_.resize(plane_count_ * 8 * kPlaneWords);
  }

  /// The first heap from `first` on whose guess is wrong, or `end`.
  std::uint64_t first_wrong(const T* values, std::uint64_t first, std::uint64_t end, Workers& workers) {
    fill_planes(values, first, end, workers);
    std::atomic<std::uint64_t> wrong = end;
    workers.run((end - first + kLanes - 1) / kLanes, [&](std::size_t chunk, std::size_t) {
      const std::uint64_t start = first + chunk * kLanes;
      if (start < wrong) check_chunk(values, start, std::min(kLanes, end - start), chunk, wrong);
    });
    return wrong;
  }

 private:
  using Lanes = std::array<std::uint64_t, simd::kCoverBytes / 8>;

  static constexpr std::uint64_t kLanes = 8 * simd::kCoverBytes;
  static constexpr std::uint64_t kLookBack = 1 << 13;
  static constexpr std::size_t kPlaneWords = (kLookBack + kLongestRun) / 64 + 24;
  static constexpr std::size_t kMostPlanes = 64;
  static constexpr std::size_t kMostOffsets = 4096;
  static constexpr std::uint8_t kNoPlane = 255;

  /// A plane has 8 copies, each shifted by one more bit, so that any distance is a whole number of bytes in one of
  /// them.
  void add_offsets(std::uint32_t frequent, const T* values, std::uint64_t farthest) {
    const auto add = [&](std::uint64_t distance, std::uint32_t beside) {
      std::vector<std::uint32_t>& offsets = offsets_[frequent ^ beside];
      const std::uint64_t bit = kLookBack - distance;
      if (distance <= farthest && offsets.size() < kMostOffsets)
        offsets.push_back(static_cast<std::uint32_t>((plane_count_ * 8 + bit % 8) * kPlaneWords * 8 + bit / 8));
    };
    for (const std::uint64_t taken : rule_.takes) add(taken, 0);
    for (std::uint64_t left = 1; left <= farthest; ++left) {
      for (const std::uint64_t taken : rule_.cuts) add(left + taken, values[left]);
    }
  }

  /// Bit i of a plane is for the heap `first - kLookBack + i`.
  void fill_planes(const T* values, std::uint64_t first, std::uint64_t end, Workers& workers) {
    const std::size_t words = (kLookBack + end - first) / 64 + 2;
    const auto plane = [&](std::size_t number) { return planes_.data() + number * 8 * kPlaneWords; };
    constexpr std::size_t kWordsInAPiece = 64;
    workers.run((words + kWordsInAPiece - 1) / kWordsInAPiece, [&](std::size_t piece, std::size_t) {
      std::array<std::array<std::uint64_t, kWordsInAPiece + 1>, kMostPlanes + 1> bits{};
      const std::uint64_t origin = first + piece * kWordsInAPiece * 64;  // less kLookBack
      for (std::uint64_t at = std::max(origin, kLookBack + 1);
           at < std::min(origin + kWordsInAPiece * 64 + 8, end + kLookBack); ++at) {
        bits[std::min<std::size_t>(plane_of_[values[at - kLookBack]], kMostPlanes)][(at - origin) / 64] |=
            std::uint64_t{1} << (at - origin) % 64;
      }
      const std::size_t count = std::min(kWordsInAPiece, words - piece * kWordsInAPiece);
      for (std::size_t copy = 0; copy < 8 * plane_count_; ++copy) {
        const std::uint64_t* from = bits[copy / 8].data();
        std::uint64_t* to = plane(copy / 8) + copy % 8 * kPlaneWords + piece * kWordsInAPiece;
        for (std::size_t i = 0; i < count; ++i) to[i] = from[i] >> copy % 8 | from[i + 1] << 1 << (63 - copy % 8);
      }
    });
  }

  void check_chunk(const T* values, std::uint64_t start, std::uint64_t count, std::size_t chunk,
                   std::atomic<std::uint64_t>& wrong) const {
    std::vector<Lanes> having(*std::max_element(values + start, values + start + count) + std::size_t{1});
    Lanes above{};
    for (std::uint64_t lane = 0; lane < count; ++lane) {
      having[values[start + lane]][lane / 64] |= std::uint64_t{1} << lane % 64;
      above[lane / 64] |= std::uint64_t{1} << lane % 64;
    }
    for (std::uint32_t value = 0; value < having.size(); ++value) {
      constexpr std::uint64_t kEvenLanes = 0x5555555555555555;
      const std::uint64_t rare =
          (space_.is_rare(start, value) ? kEvenLanes : 0) | (space_.is_rare(start + 1, value) ? ~kEvenLanes : 0);
      Lanes open;
      for (std::size_t i = 0; i < open.size(); ++i) open[i] = (above[i] &= ~having[value][i]) & rare;
      if (rare == 0) continue;
      simd::loops_for(offsets_[value].size())
          .cover(reinterpret_cast<const std::uint8_t*>(planes_.data()) + chunk * simd::kCoverBytes,
                 offsets_[value].data(), offsets_[value].size(), reinterpret_cast<std::uint8_t*>(open.data()));
      for (std::size_t i = 0; i < open.size(); ++i) {
        for (; open[i] != 0; open[i] &= open[i] - 1) {
          const std::uint64_t heap = start + 64 * i + static_cast<std::uint64_t>(std::countr_zero(open[i]));
          if (heap < wrong && !Options<T>{rule_, values, heap}.reach(value)) lower_to(wrong, heap);
        }
      }
    }
  }

  const HeapRule& rule_;
  SparseSpace space_;

  std::size_t plane_count_ = 0;
  std::vector<std::uint8_t> plane_of_;
  std::vector<std::vector<std::uint32_t>>
      offsets_;  // for each value, where in the planes its witnesses are, best first
  Buffer<std::uint64_t> planes_;
};

}  // namespace zermelo::heaps
