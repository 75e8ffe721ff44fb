#pragma once

#include <mutex>

#include "engines/bulk/context.hpp"

namespace zermelo::bulk {

/// A list of 32-bit parents for each position of a tier, in about four bytes an edge from first to last.
///
/// Edges are first put in a box for a range of children, and then each box is sorted. Parents come nearly in order, so
/// an entry in a box holds only the low bits of both, and the rest of the parent is written when it changes. Boxes and
/// lists are made of the same pages, so sorting needs no second copy.
class ParentLists {
 public:
  /// One thread's way to add edges.
  class Writer {
   public:
    void add(std::uint32_t child, std::uint32_t parent) {
      Box& box = boxes_[child >> child_bits_];
      const std::uint32_t high = kIsHigh | parent >> (31 - child_bits_);
      if (box.high != high) put(box, box.high = high);
      put(box, (parent << child_bits_ | (child & ((1U << child_bits_) - 1))) & ~kIsHigh);
    }

   private:
    friend class ParentLists;
    struct Box {
      std::uint32_t* at = nullptr;
      std::uint32_t* end = nullptr;
      std::uint32_t high = 0;
      std::vector<std::uint32_t*> pages = {};
    };

    Writer(ParentLists& lists, Box* boxes) : lists_(lists), boxes_(boxes), child_bits_(lists.child_bits_) {}
    void put(Box& box, std::uint32_t entry) {
      if (box.at == box.end) lists_.extend(box);
      *box.at++ = entry;
    }

    ParentLists& lists_;
    Box* boxes_;
    unsigned child_bits_;
  };

  explicit ParentLists(Context& context) : context_(context), starts_(context.budget) {}

  /// Drops all edges, and keeps their memory.
  void start(std::size_t children);
  Writer writer(std::size_t worker) { return {*this, boxes_[worker].data()}; }
  /// Makes the lists, once every edge is added.
  void sort();

  std::uint64_t bytes_in_use() const { return pages_in_use_ * kPage * sizeof(std::uint32_t); }
  std::uint64_t bytes_held() const { return sizeof(std::uint32_t) * (slabs_.size() * kSlab + starts_.capacity()); }

  std::size_t count_of(std::uint32_t child) const { return starts_[child + std::size_t{1}] - starts_[child]; }
  template <class Visit>
  void for_each(std::uint32_t child, Visit visit) const {
    for (std::uint32_t at = starts_[child], end = starts_[child + std::size_t{1}]; at < end;) {
      const std::span run(entry(at), std::min(end - at, kPage - at % kPage));
      for (const std::uint32_t parent : run) visit(parent);
      at += static_cast<std::uint32_t>(run.size());
    }
  }
  void prefetch_start(std::uint32_t child) const { __builtin_prefetch(&starts_[child]); }
  /// GCC drops a call to a function that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(std::uint32_t child) const {
    __builtin_prefetch(entry(starts_[child]));
    __builtin_prefetch(entry(starts_[child + std::size_t{1}]));
  }

 private:
  static constexpr std::uint32_t kPage = 1024;
  static constexpr std::size_t kSlab = std::size_t{512} * kPage;
  static constexpr std::uint32_t kIsHigh = 1U << 31;

  const std::uint32_t* entry(std::uint32_t at) const { return pages_[at / kPage] + at % kPage; }
  void extend(Writer::Box& box);
  /// The caller holds the lock.
  std::uint32_t* take_page();
  template <class Visit>
  void read(std::size_t box, Visit visit) const;

  Context& context_;
  unsigned child_bits_ = 0;
  std::vector<std::vector<Writer::Box>> boxes_;  // by worker
  Buffer<std::uint32_t> starts_;
  std::vector<std::uint32_t*> pages_;  // of the lists

  std::mutex mutex_;
  std::vector<Buffer<std::uint32_t>> slabs_;
  std::vector<std::uint32_t*> free_;
  std::atomic<std::uint64_t> pages_in_use_ = 0;
};

}  // namespace zermelo::bulk
