#pragma once

#include "engines/heaps/extender.hpp"
#include "engines/heaps/period.hpp"

namespace zermelo::heaps {

/// The Grundy values of a heap game. It works them out from 0 up, and stops for good once it has proved a period.
class Sequence {
 public:
  Sequence(HeapRule rule, Budget& budget)
      : rule_(std::move(rule)), budget_(budget), values_(budget), extender_(rule_, values_, budget) {}

  const HeapRule& rule() const { return rule_; }
  /// Values from a checkpoint may be put here before anything else is done.
  Values& values() { return values_; }
  const std::optional<Period>& period() const { return period_; }
  /// How many values have been worked out and searched for a period.
  std::uint64_t count() const { return count_; }

  /// Goes on until there are `count` values, or a period is proved.
  void advance_to(std::uint64_t count);
  /// Searches the values so far now, rather than when their number has next grown by an eighth.
  void seek_period() { period_ = period_ ? period_ : proved_period(rule_, values_, count_); }

  bool knows(std::uint64_t heap) const { return period_ || heap < count_; }
  /// Makes a heap known, unless a few seconds prove no period and show that the heap would take very long or not fit.
  bool reach(std::uint64_t heap);
  Error out_of_reach(std::uint64_t heap) const;
  /// Of a known heap.
  std::uint32_t grundy(std::uint64_t heap) const { return values_[heap < count_ ? heap : period_->fold(heap)]; }

 private:
  HeapRule rule_;
  Budget& budget_;
  Values values_;
  Extender extender_;
  std::uint64_t count_ = 0;
  std::uint64_t next_search_ = 16;
  std::optional<Period> period_;
};

}  // namespace zermelo::heaps
