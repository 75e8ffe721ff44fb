#include "engines/bulk/parent_lists.hpp"

namespace zermelo::bulk {

void ParentLists::start(std::size_t children) {
  constexpr unsigned kBoxBits = 7;
  child_bits_ = std::clamp(zr::bit_width(children), 12 + kBoxBits, 18 + kBoxBits) - kBoxBits;
  boxes_.assign(context_.workers.count(), std::vector<Writer::Box>((children >> child_bits_) + 1));
  starts_.resize(children + 1);
  free_.clear();
  pages_in_use_ = 0;
  for (const Buffer<std::uint32_t>& slab : slabs_) {
    for (std::size_t at = 0; at < slab.size(); at += kPage) free_.push_back(slab.data() + at);
  }
}

std::uint32_t* ParentLists::take_page() {
  if (free_.empty()) {
    const Buffer<std::uint32_t>& slab = slabs_.emplace_back(context_.budget, kSlab);
    for (std::size_t at = 0; at < slab.size(); at += kPage) free_.push_back(slab.data() + at);
  }
  ++pages_in_use_;
  std::uint32_t* page = free_.back();
  free_.pop_back();
  return page;
}

void ParentLists::extend(Writer::Box& box) {
  const std::scoped_lock lock(mutex_);
  box.at = box.pages.emplace_back(take_page());
  box.end = box.at + kPage;
}

template <class Visit>
void ParentLists::read(std::size_t box, Visit visit) const {
  const unsigned child_bits = child_bits_;
  for (const std::vector<Writer::Box>& boxes : boxes_) {
    std::uint32_t high = 0;
    for (const std::uint32_t* page : boxes[box].pages) {
      for (const std::uint32_t entry :
           std::span(page, page == boxes[box].pages.back() ? boxes[box].at : page + kPage)) {
        if (entry >= kIsHigh) {
          high = entry << (31 - child_bits);
        } else {
          visit(entry & ((1U << child_bits) - 1), high | entry >> child_bits);
        }
      }
    }
  }
}

/// A counting sort in each box, whose counts fit in the cache.
void ParentLists::sort() {
  const std::size_t count = boxes_[0].size();
  const auto starts_in = [&](std::size_t box) {
    return std::span(starts_.data() + (box << child_bits_),
                     starts_.data() + std::min(starts_.size(), (box + 1) << child_bits_));
  };
  std::vector<std::uint32_t> firsts(count + 1);
  context_.workers.run(count, [&](std::size_t box, std::size_t) {
    const std::span starts = starts_in(box);
    std::ranges::fill(starts, 0);
    read(box, [=](std::uint32_t child, std::uint32_t /*parent*/) { ++starts[child]; });
    firsts[box + 1] = std::accumulate(starts.begin(), starts.end(), 0U);
  });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  pages_.assign(firsts.back() / kPage + 1, nullptr);
  context_.workers.run(count, [&](std::size_t box, std::size_t) {
    const std::span starts = starts_in(box);
    starts[0] += firsts[box];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::unique_lock lock(mutex_);
    for (std::size_t page = firsts[box] / kPage; page <= firsts[box + 1] / kPage; ++page) {
      if (pages_[page] == nullptr) pages_[page] = take_page();
    }
    lock.unlock();
    read(box, [=, pages = pages_.data()](std::uint32_t child, std::uint32_t parent) {
      const std::uint32_t at = --starts[child];
      pages[at / kPage][at % kPage] = parent;
    });
    lock.lock();
    for (const std::vector<Writer::Box>& boxes : boxes_) {
      free_.insert(free_.end(), boxes[box].pages.begin(), boxes[box].pages.end());
      pages_in_use_ -= boxes[box].pages.size();
    }
  });
}

}  // namespace zermelo::bulk
