#pragma once

#include "laws/cases/case_collector.hpp"
#include "laws/refutation/mutation.hpp"
#include "laws/refutation/tester.hpp"

namespace zermelo::guess {

constexpr std::uint64_t kWorkForAPoint = 1 << 18;
constexpr std::size_t kPointsToDropACondition = 200;

/// What became of a law outside its sweep.
struct Assault {
  std::optional<Refutation> refutation = {};
  std::vector<std::int64_t> values = {};  // of the solved points at which it holds
  std::uint64_t one_move_tests = 0;       // that it passed in full
  std::uint64_t reach = 0;                // the size of the largest point that it was tested at
  bool works_when_large = true;           // not so for a recurrence that takes small steps
};

/// What the last tests of a conjecture found.
struct Scrutiny {
  std::optional<Refutation> refutation = {};
  std::optional<std::string> untested_way = {};  // of the rules
  /// It keeps the law below a size at which the game may change its ways, and that no test has passed.
  Conditions limits = {};
};

/// Tries to refute laws. The work is counted, and the choices are seeded.
class Attack {
 public:
  /// `constants` are those of the rules. `collector` is the one that gave the sweep, if any did.
  Attack(Trials& trials, const Solved& sweep, std::vector<std::int64_t> constants, CaseCollector* collector = nullptr);

  /// On wider sweeps, on random points near each of its branches, and by the one-move test.
  Assault on(Law& law, Domain& domain);
  /// At the smallest points that can be found at which it differs from another law that fits as well.
  std::optional<Refutation> between(Law& law, Law& rival, Domain& domain);
  /// After `on`, which came to `reach`: at sizes that double as far as `work` solves, and where the rules take each
  /// way.
  Scrutiny in_depth(Law& law, Domain& domain, std::uint64_t reach, std::uint64_t work);
  /// Solves points like those whose values are rarest, since they are where a law has most to say.
  void seek_rare_values(Domain& domain);
  /// More points at which the law fails, if any are like this one.
  std::vector<Point> others_like(const Point& counterexample, Law& law, Domain& domain);
  /// Drops each condition that the law has been found to hold without.
  void widen(Law& law, Domain& domain);
  /// The points outside the sweep that have been solved.
  const Solved& beyond() const { return beyond_; }

 private:
  /// Points at which a law holds, by its value and by how its tests come out.
  using Branches = std::map<std::pair<std::uint64_t, std::int64_t>, std::vector<const Point*>>;

  void solve_wider_sweeps(Domain& domain);
  /// Null if it was solved before, or is out of reach.
  const Solved::value_type* solve(const Point& point, std::uint64_t work);
  Point seed_from(const Branches& branches, bool may_be_whole);
  Point relative_of(const Point& point);
  void mutate(Law& law, Domain& domain, Branches& branches, Assault& assault);
  /// Solves it if it is new, and adds it to its branch. False if it refutes the law.
  bool survives(const Point& mutant, Law& law, Domain& domain, Branches& branches, Assault& assault);
  void test_relatives(Law& law, Domain& domain, Branches& branches, Assault& assault);
  void test_far_points(Law& law, Domain& domain, const Branches& branches, Assault& assault);
  void test_long_points(Law& law, Domain& domain, const Branches& branches, Assault& assault);
  void test_lopsided_points(Law& law, Domain& domain, Branches& branches, Assault& assault);
  void test_fresh_cases(Law& law, Domain& domain, Assault& assault);
  bool holds_without(const std::string& condition, Law& law, Domain& domain, Branches& branches);

  Trials& trials_;
  const Solved& sweep_;
  std::vector<std::int64_t> constants_;
  Mutator mutator_;
  CaseCollector* collector_;
  Solved beyond_;
  std::vector<Point> awkward_;  // earlier laws failed at them
  bool has_solved_wider_sweeps_ = false;
};

}  // namespace zermelo::guess
