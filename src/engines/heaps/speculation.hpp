#pragma once

#include "base/workers.hpp"
#include "engines/heaps/sparse_space.hpp"

namespace zermelo::heaps {

/// Guesses that the next heaps are all common. A guess is then the least common value that no rare heap reaches. No
/// move at all reaches it, so it is right unless some smaller rare value is not reached either.
template <class T>
class Speculation {
 public:
  Speculation(const HeapRule& rule, const SparseSpace& space, std::uint32_t bound, Budget& budget)
      : rule_(rule), bound_(bound), stride_(bound + 64), links_(budget), marks_(budget, kBlock * stride_) {
    for (std::uint32_t i = 0; i < 2 * bound; ++i) rare_values_.push_back(space.is_rare(i / bound, i % bound) ? 1 : 0);
    for (const std::uint64_t taken : rule.takes) links_.push_back({taken, 0});
  }

  std::size_t link_count() const { return links_.size(); }
  void add_rare_heap(std::uint64_t heap, T value) {
    for (const std::uint64_t taken : rule_.cuts) {
      links_.push_back({heap + taken, value});
      std::rotate(links_.begin() + links_below(heap + taken, links_.size() - 1), links_.end() - 1, links_.end());
    }
  }

  /// Writes guesses from `first` on, and returns where they end: early if every common value below the bound is
  /// reached.
  std::uint64_t guess(T* values, std::uint64_t first, std::uint64_t end, Workers& workers) {
    for (std::uint64_t block = first; block < end; block += kBlock) {
      // Links that lead from the block to before it do not wait for one another.
      const std::size_t count = std::min<std::uint64_t>(kBlock, end - block);
      const std::size_t far_end = links_below(block, links_.size());
      const std::size_t far = links_below(kBlock, far_end);
      const auto mark_far = [&](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) std::memcpy(row(i), &rare_values_[(block + i) % 2 * bound_], bound_);
        for (; from + kGroup <= to; from += kGroup) mark<kGroup>(values + block + from, far, far_end, row(from));
        for (; from < to; ++from) mark<1>(values + block + from, far, far_end, row(from));
      };
      if (far_end - far < kLinksWorthSharing) {
        mark_far(0, count);
      } else {
        workers.run((count + kPiece - 1) / kPiece, [&](std::size_t piece, std::size_t) {
          mark_far(piece * kPiece, std::min(count, (piece + 1) * kPiece));
        });
      }
      for (std::size_t i = 0; i < count; ++i) {
        mark<1>(values + block + i, 0, far, row(i));
        if (far_end < links_.size())
          mark<1>(values + block + i, far_end, links_below(block + i, links_.size()), row(i));
        const void* gap = std::memchr(row(i), 0, bound_);
        if (gap == nullptr) return block + i;
        values[block + i] = static_cast<T>(static_cast<const std::uint8_t*>(gap) - row(i));
      }
    }
    return end;
  }

 private:
  /// A move to a heap that is smaller by `distance`, beside a heap of this value or none.
  struct Link {
    std::uint64_t distance : 44;
    std::uint64_t value : 20;
  };

  static constexpr std::size_t kBlock = 96;
  static constexpr std::size_t kPiece = 16;
  static constexpr std::size_t kGroup = 8;
  static constexpr std::size_t kLinksWorthSharing = 400;

  std::uint8_t* row(std::size_t heap_in_block) const { return marks_.data() + heap_in_block * stride_; }
  std::size_t links_below(std::uint64_t distance, std::size_t among) const {
    return static_cast<std::size_t>(std::partition_point(links_.begin(), links_.begin() + among,
                                                         [&](Link link) { return link.distance < distance; }) -
                                    links_.begin());
  }

  template <std::size_t Heaps>
  void mark(const T* heap, std::size_t from, std::size_t to, std::uint8_t* marks) const {
    std::array<std::uint8_t*, Heaps> rows;
    for (std::size_t i = 0; i < Heaps; ++i) rows[i] = marks + i * stride_;
    for (const Link link : std::span(links_.data() + from, to - from)) {
      const T* smaller = heap - link.distance;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Heaps; ++i) rows[i][smaller[i] ^ link.value] = 1;
    }
  }

  const HeapRule& rule_;
  std::uint32_t bound_;
  std::size_t stride_;
  std::vector<std::uint8_t> rare_values_;  // for even heaps, then for odd ones
  Buffer<Link> links_;                     // by distance
  Buffer<std::uint8_t> marks_;
};

}  // namespace zermelo::heaps
