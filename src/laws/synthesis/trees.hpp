#pragma once

#include "laws/synthesis/leaves.hpp"

namespace zermelo::laws {

/// Searches for small decision trees that are right on a sample. A tree either settles part of the points with a
/// promising formula and goes on with the rest, or splits them by a cheap condition.
class Trees {
 public:
  /// Is given each tree that is found, and returns the cost from which no more are wanted.
  using Judge = std::function<int(const DecisionPtr&)>;

  /// `index` names single points, for exceptions, if the points are single numbers; else it is null.
  Trees(Query query, const TermBank& bank, const Conditions& conditions, const Sample& sample, const Formula* index,
        const Budget& budget);

  /// Tries ever deeper trees until `work` is spent. Also shows the judge the promising formulas, which are not right.
  void search(int too_costly, std::uint64_t work, const Judge& judge);

 private:
  struct Known {
    DecisionPtr best;
    int too_costly = 0;
    int depth = -1;
  };

  DecisionPtr cheapest(const Subset& points, int depth, int too_costly);
  void explore(const Subset& points, int depth, int too_costly, bool is_root, const Judge& judge);
  void settle_part(const Subset& points, const Guess& guess, int depth, int& too_costly, std::size_t tries,
                   const Judge& judge);
  DecisionPtr patched(const Subset& points, const Guess& guess) const;

  Query query_;
  const Conditions& conditions_;
  const Sample& sample_;
  const Formula* index_;
  const Budget& budget_;
  Leaves leaves_;
  std::uint64_t most_work_ = 0;
  std::map<Subset, Known> known_;
};

}  // namespace zermelo::laws
