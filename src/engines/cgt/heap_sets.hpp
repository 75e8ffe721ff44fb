#pragma once

#include <functional>

#include "engines/cgt/pair_cache.hpp"

namespace zermelo::cgt {

/// Sets of sums of heaps, each held once. A set of level n is over the first n kinds of heap. It is an ultimately
/// periodic sequence of slices: sets of level n - 1, for 0, 1, 2... heaps of kind n. One object serves one thread.
class HeapSets {
 public:
  using Set = std::uint32_t;
  static constexpr Set kEmpty = 0;    // of any level
  static constexpr Set kNoHeaps = 1;  // of level 0
  static constexpr std::uint64_t kStepsForACall = 1024;

  explicit HeapSets(Budget& budget);

  std::size_t size() const { return nodes_.size(); }
  std::uint32_t preperiod(Set set) const { return nodes_[set].preperiod; }
  std::uint32_t period(Set set) const { return nodes_[set].length - nodes_[set].preperiod; }
  Set slice(Set set, std::uint64_t heaps) const {
    const Node& node = nodes_[set];
    return slices_[node.first +
                   (heaps < node.length ? heaps : node.preperiod + (heaps - node.preperiod) % period(set))];
  }
  /// The slices from `preperiod` on repeat for ever.
  Set make(std::uint32_t level, std::vector<Set> slices, std::size_t preperiod);

  bool has_empty_sum(Set set) const { return nodes_[set].has_empty_sum; }
  /// The sums that are in `set` once a heap of this kind is added. Kind 0 is no heap.
  Set residual(Set set, std::uint32_t kind);
  bool are_disjoint(Set a, Set b);

  void step();
  /// Called once in kStepsForACall steps. It may throw.
  std::function<void()> on_work;

 private:
  struct Node {
    std::size_t first;  // in `slices_`
    std::uint32_t level;
    std::uint32_t length;
    std::uint32_t preperiod;
    Set next;  // with the same bucket
    std::uint32_t hash;
    bool has_empty_sum;
  };

  void rehash();

  Buffer<Node> nodes_;
  Buffer<Set> slices_;
  Buffer<Set> buckets_;
  PairCache residuals_;
  PairCache disjoint_;
  std::uint64_t steps_ = 0;
};

}  // namespace zermelo::cgt
