#pragma once

#include "engines/cgt/genus.hpp"
#include "engines/cgt/heap_sets.hpp"

namespace zermelo::cgt {

/// Finds exactly which sums of some heaps are lost under misère play, for any number of each. That ends if and only if
/// their misère quotient is finite; one that keeps growing is a limit error.
class MisereSums {
 public:
  using Set = HeapSets::Set;
  /// Of a heap, from 1; 0 stands for any heap that has no move.
  using Kind = std::uint32_t;
  using Sum = std::vector<Kind>;
  static constexpr std::size_t kMostKinds = 4096;

  explicit MisereSums(Budget& budget);

  HeapSets& sets() { return sets_; }
  Budget& budget() const { return solutions_.budget(); }
  /// Its options are sums of earlier heaps.
  Kind add_heap(std::vector<Sum> options);
  Kind kinds() const { return static_cast<Kind>(levels_.size() - 1); }
  const std::vector<Sum>& options(Kind kind) const { return levels_[kind].options; }

  /// The lost sums of the first `count` kinds.
  Set losses(Kind count);
  /// The sum's element of the quotient of the first `count` kinds: the sums that lose with it.
  Set element(Kind count, const Sum& sum) { return residual(losses(count), sum); }
  Set residual(Set set, const Sum& sum);
  bool is_lost(const Sum& sum);
  MisereTerms misere_terms(const Sum& sum);

 private:
  struct Level {
    std::vector<Sum> options;
    Set empty_sum;
    std::optional<Set> losses = {};
    std::uint32_t first_solution = 0;  // of those that need no outside win
    std::uint32_t solution_count = 0;
  };

  /// It holds for any outside wins that include those that it needs, and meet none of its losses.
  struct Solution {
    Set losses;
    std::uint32_t next;
    std::size_t first_needed;
    std::size_t needed_count;
  };

  std::span<const Set> needed_by(const Solution& solution) const {
    return {needed_.data() + solution.first_needed, solution.needed_count};
  }
  Solution solve(Kind level, const std::vector<Set>& wins);
  std::optional<Solution> recall(Kind level, const std::vector<Set>& wins);
  Solution remember(Kind level, Set losses, std::vector<Set> needed);

  HeapSets sets_;
  std::vector<Level> levels_;
  Buffer<Solution> solutions_;
  Buffer<Set> needed_;
  Buffer<std::uint32_t> first_solutions_;  // by the last set that they need
  std::size_t option_count_ = 0;
  Block charged_options_;  // never touched: it stands for their memory
};

}  // namespace zermelo::cgt
