#pragma once

#include "engines/bulk/slices.hpp"
#include "language/value.hpp"

namespace zermelo::bulk {

/// The outcome and distance of every position of a game that has Slices, by retrograde analysis in two bytes a
/// position. A child's parents all lie in one slice, so a thread that takes a slice stays in its cache and needs no
/// lock.
class SlicedSolution {
 public:
  /// Null if it is not such a game, or its values outgrow a cell.
  static std::unique_ptr<SlicedSolution> solve(const Ruleset& rules, Budget& budget);

  const Totals& totals() const { return totals_; }
  Value value(KeyView key) const;

 private:
  /// Below kDecided, the moves that are not known to lose, or 0 for an ended draw. Else the distance times 2, plus 1
  /// for a win.
  using Cell = std::uint16_t;
  static constexpr Cell kDecided = 1 << 15;

  SlicedSolution(std::unique_ptr<Slices> slices, Budget& budget);

  bool run();
  bool count_moves();
  /// Regroups `decided_` by the slices of their parents. False if there are none.
  bool gather_children(std::int64_t distance);
  void back_up(std::size_t slice, std::size_t worker, Cell distance);

  std::unique_ptr<Slices> slices_;
  Budget& budget_;
  Workers workers_;
  Buffer<Cell> cells_;
  /// Where a slice's newly decided positions are in a worker's list. Each is its index times 2, plus 1 for a win.
  struct Run {
    std::size_t worker;
    std::size_t first;
    std::size_t end;
  };
  std::vector<Run> runs_;
  std::vector<Buffer<std::uint32_t>> decided_;
  Buffer<std::uint32_t> children_;  // likewise, with the changed field for the index
  std::vector<std::size_t> starts_;
  Totals totals_;
};

}  // namespace zermelo::bulk
