#pragma once

#include <map>

#include "engines/cgt/quotient.hpp"
#include "engines/game/meter.hpp"
#include "engines/game/ruleset.hpp"
#include "engines/heaps/period.hpp"

namespace zermelo {

/// An impartial game's parts as the heaps of a misère quotient. A `family` goes by its rule, and other rules by their
/// moves. After Meter::Spent it keeps what it has solved.
class MisereHeaps {
 public:
  /// `parts` is `rules`, or a SymmetricGame over it.
  MisereHeaps(const Ruleset& rules, Game& parts, Meter& meter, Budget& budget);

  cgt::MisereSums& sums() { return sums_; }
  /// An error if a part is out of reach, or play from it can go round a cycle.
  cgt::MisereSums::Sum sum_of(const std::vector<Key>& parts);

  /// The parts that have been met, unless it is a family.
  const std::map<Key, cgt::MisereSums::Kind>& parts() const { return kinds_; }

  // Of a family.
  /// Goes on to this heap, or until the quotient is proved complete.
  void extend_to(std::uint64_t heap);
  std::uint64_t largest_heap() const { return heaps_.size() - 1; }
  /// Of the heaps' elements, once it is proved and verified.
  const std::optional<heaps::Period>& period() const { return period_; }

 private:
  using Kind = cgt::MisereSums::Kind;

  Kind kind_by_moves(Key key);
  void seek_period();

  std::optional<HeapRule> rule_;
  Game& parts_;
  Meter& meter_;
  Budget& budget_;
  cgt::MisereSums sums_;
  std::vector<Kind> heaps_{0};
  std::uint64_t sought_at_ = 0;
  std::optional<heaps::Period> period_;
  std::map<Key, Kind> kinds_;
};

}  // namespace zermelo
