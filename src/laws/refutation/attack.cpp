#include "laws/refutation/attack.hpp"

#include <set>

#include "laws/cases/wider_sweep.hpp"
#include "laws/conditions.hpp"
#include "laws/refutation/coverage.hpp"
#include "laws/refutation/ladder.hpp"
#include "laws/refutation/one_move.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForWiderSweeps = 1 << 25;
constexpr std::size_t kPointsOfWiderSweeps = 40'000;
constexpr std::uint64_t kStepsOfWiderSweeps = 6'000'000;
constexpr std::uint64_t kWorkForMoreCases = 1 << 23;
constexpr std::size_t kMostMoreCases = 4000;
constexpr std::uint64_t kWorkForMutants = 1 << 24;
constexpr std::size_t kMostMutants = 5000;
constexpr std::uint64_t kWorkForRelatives = 1 << 21;
constexpr int kMostRelatives = 800;
constexpr std::size_t kLargestFamily = 24;
constexpr std::uint64_t kWorkForRareValues = 1 << 23;
constexpr int kMostTriesForRareValues = 3000;
constexpr std::size_t kMostValuesSought = 16;
constexpr std::uint64_t kLargestRarePoint = 100;
constexpr std::uint64_t kWorkForACondition = 1 << 21;
constexpr std::uint64_t kWorkToBuildFarPoints = 1 << 20;  // of one size
constexpr std::size_t kMovesForEachSize = 4000;
constexpr int kPointsForEachSize = 120;
constexpr int kPointsForEachLength = 40;
constexpr std::int64_t kLongestTested = 80;
constexpr int kDrawsOfEachLopsidedSize = 100;
constexpr std::uint64_t kWorkForALopsidedSize = 1 << 19;
constexpr int kDrawsBetweenRivals = 600;
constexpr std::uint64_t kWorkBetweenRivals = 1 << 22;

}  // namespace

Attack::Attack(Trials& trials, const Solved& sweep, std::vector<std::int64_t> constants, CaseCollector* collector)
    : trials_(trials), sweep_(sweep), constants_(std::move(constants)), mutator_(constants_), collector_(collector) {}

const Solved::value_type* Attack::solve(const Point& point, std::uint64_t work) {
  if (sweep_.contains(point) || beyond_.contains(point)) return nullptr;
  const std::optional<std::int64_t> value = trials_.value_at(point, work);
  return value ? &*beyond_.emplace(point, *value).first : nullptr;
}

void Attack::solve_wider_sweeps(Domain& domain) {
  if (collector_ != nullptr) {
    return collector_->collect(kWorkForMoreCases, kMostMoreCases, UINT64_MAX,
                               [&](Point point, std::int64_t value) { beyond_.emplace(std::move(point), value); });
  }
  SweepRunner& runner = trials_.runner();
  const std::vector<lang::Sweep> sweeps = wider_sweeps(runner.sweep());
  // A filter that asks about values cannot be tested at a point that is not solved, so only these sweeps apply it.
  const bool asks = runner.sweep().filter && runner.sweep().filter->effects.query.is_known();
  for (const lang::Sweep& sweep : sweeps) {
    const std::uint64_t work = kWorkForWiderSweeps / sweeps.size();
    const std::uint64_t end = trials_.work_done() + work;
    for (const Point& point : runner
                                  .first_points(sweep, sweep_.size() + kPointsOfWiderSweeps / sweeps.size(),
                                                kStepsOfWiderSweeps / sweeps.size())
                                  .points) {
      if (trials_.work_done() >= end) break;
      const std::optional<Point> whole = trials_.settled(point);
      if (whole && !sweep_.contains(*whole) && (asks || domain.holds_at(*whole))) solve(*whole, work / 2);
    }
  }
}

Assault Attack::on(Law& law, Domain& domain) {
  const Budget::Activity activity(trials_.runner().budget(), "testing a law");
  mutator_.keep_to(domain.cases());
  if (!std::exchange(has_solved_wider_sweeps_, true)) solve_wider_sweeps(domain);
  const bool has_tests = domain.tests().size() == domain.conditions().size();
  Assault assault;
  Branches branches;
  for (const Solved* solved : {&sweep_, &std::as_const(beyond_)}) {
    for (const auto& [point, value] : *solved) {
      const std::optional<std::int64_t> claimed = law.at(point);
      const bool holds = claimed == value;
      const std::uint64_t branch = law.last_branch();
      if (solved == &beyond_ && has_tests && !domain.holds_at(point)) continue;
      if (!claimed && law.is_recurrence()) {
        assault.works_when_large = false;
        continue;
      }
      if (!holds && (!assault.refutation || size_of(point) < size_of(assault.refutation->point)))
        assault.refutation = {point};
      if (solved == &beyond_) assault.values.push_back(value);
      assault.reach = std::max(assault.reach, size_of(point));
      branches[{branch, value}].push_back(&point);
    }
  }
  if (!assault.refutation) test_relatives(law, domain, branches, assault);
  if (!assault.refutation) mutate(law, domain, branches, assault);
  if (!assault.refutation) test_far_points(law, domain, branches, assault);
  if (!assault.refutation) test_long_points(law, domain, branches, assault);
  if (!assault.refutation) test_lopsided_points(law, domain, branches, assault);
  if (!assault.refutation && !awkward_.empty()) test_fresh_cases(law, domain, assault);
  return assault;
}

/// Each branch is as likely as any other, so a rare one gets its share of the tests.
Point Attack::seed_from(const Branches& branches, bool may_be_whole) {
  const Point& point = *mutator_.one_of(mutator_.one_of(branches).second);
  return may_be_whole && mutator_.below(2) == 0 ? point : trials_.runner().swept_part_of(point);
}

void Attack::mutate(Law& law, Domain& domain, Branches& branches, Assault& assault) {
  std::vector<std::int64_t> constants = law.constants();
  constants.insert(constants.end(), constants_.begin(), constants_.end());
  Mutator near_constants(std::move(constants), domain.cases());
  const std::uint64_t end = trials_.work_done() + kWorkForMutants / (collector_ != nullptr ? 4 : 1);
  const std::size_t most = assault.values.size() + kMostMutants;
  for (std::size_t tries = 0; trials_.work_done() < end && assault.values.size() < most && tries < 8 * kMostMutants;
       ++tries) {
    if (!survives(near_constants.mutated(seed_from(branches, true)), law, domain, branches, assault)) return;
  }
}

bool Attack::survives(const Point& mutant, Law& law, Domain& domain, Branches& branches, Assault& assault) {
  const std::optional<Point> point = trials_.settled(mutant);
  const auto* found = point && domain.holds_at(*point) ? solve(*point, kWorkForAPoint) : nullptr;
  if (found == nullptr) return true;
  const std::optional<std::int64_t> claimed = law.at(found->first);
  if (!claimed && law.is_recurrence()) return true;
  if (claimed != found->second) {
    assault.refutation = {found->first};
    return false;
  }
  branches[{law.last_branch(), found->second}].push_back(&found->first);
  assault.values.push_back(found->second);
  assault.reach = std::max(assault.reach, size_of(found->first));
  return true;
}

/// Where one number is half of another, say, is common among small points and rare among large ones, so a law may take
/// it for an exception. A multiple of a point keeps such relations. So does a shift of one list, and if that is joined
/// to the list as it was, they hold twice over. A grid keeps what its rows have in common when a column is doubled.
Point Attack::relative_of(const Point& point) {
  Point image = trials_.runner().swept_part_of(point);
  const CaseSource* cases = trials_.runner().cases();
  if (cases != nullptr && !cases->is_plain()) return mutator_.mutated(point);
  if (mutator_.below(2) == 0) return mutator_.freely_mutated(std::move(image));
  if (Datum& value = image[mutator_.below(image.size())]; is_a_table(value) && mutator_.below(2) == 0) {
    value = with_a_column_doubled(value, mutator_.below(value[0].size()));
    return image;
  }
  const auto factor = static_cast<std::int64_t>(1 + mutator_.below(5));
  for (Datum& value : image) value = stretched(value, factor, 0);
  Datum& changed = image[mutator_.below(image.size())];
  const std::uint64_t way = mutator_.below(3);
  if (way == 0 && factor > 1) return image;
  const Datum shifted = stretched(changed, 1, mutator_.below(2) == 0 ? 1 : -1);
  changed = way == 1 ? joined(changed, shifted) : shifted;
  return image;
}

void Attack::test_relatives(Law& law, Domain& domain, Branches& branches, Assault& assault) {
  const auto weighs_less = [](const Point& a, const Point& b) {
    return Datum::list(a).weight() < Datum::list(b).weight();
  };
  // A law that was fitted to what refuted others must be tested all the more there.
  const int times = awkward_.empty() ? 1 : 4;
  const std::uint64_t end = trials_.work_done() + static_cast<std::uint64_t>(times) * kWorkForRelatives;
  for (int tries = 0; trials_.work_done() < end && tries < times * kMostRelatives; ++tries) {
    const auto any_seed = [&] {
      return awkward_.empty() || tries % 3 == 0 ? seed_from(branches, false) : mutator_.one_of(awkward_);
    };
    const Point seed = tries % 2 == 0 ? any_seed() : std::min({any_seed(), any_seed()}, weighs_less);
    if (!survives(relative_of(seed), law, domain, branches, assault)) return;
  }
}

std::vector<Point> Attack::others_like(const Point& counterexample, Law& law, Domain& domain) {
  std::vector<Point> family{counterexample};
  const std::uint64_t end = trials_.work_done() + kWorkForRelatives;
  for (int tries = 0; trials_.work_done() < end && tries < kMostRelatives && family.size() < kLargestFamily; ++tries) {
    const Point& seed = mutator_.one_of(family);
    const std::optional<Point> point = trials_.settled(relative_of(seed));
    const auto* found = point && domain.holds_at(*point) ? solve(*point, kWorkForAPoint / 4) : nullptr;
    if (found != nullptr && law.at(found->first) != found->second) family.push_back(found->first);
  }
  awkward_.insert(awkward_.end(), family.begin(), family.end());
  return family;
}

void Attack::seek_rare_values(Domain& domain) {
  const Budget::Activity activity(trials_.runner().budget(), "solving small cases");
  std::map<std::int64_t, std::vector<const Point*>> by_value;
  for (const auto& [point, value] : sweep_) by_value[value].push_back(&point);
  if (collector_ == nullptr || by_value.size() > kMostValuesSought) return;
  mutator_.keep_to(domain.cases());
  std::map<std::int64_t, std::size_t> tries;
  const std::uint64_t end = trials_.work_done() + kWorkForRareValues;
  for (int i = 0; i < kMostTriesForRareValues && trials_.work_done() < end; ++i) {
    const auto rarest = std::ranges::min_element(
        by_value, {}, [&](const auto& entry) { return 8 * entry.second.size() + tries[entry.first]; });
    if (4 * rarest->second.size() * by_value.size() > 3 * sweep_.size()) return;
    ++tries[rarest->first];
    const Point& seed = *mutator_.one_of(rarest->second);
    const std::optional<Point> point = trials_.settled(i % 4 == 0 ? relative_of(seed) : mutator_.mutated(seed));
    const auto* found = point && size_of(*point) <= kLargestRarePoint && domain.holds_at(*point)
                            ? solve(*point, kWorkForRareValues / 8)
                            : nullptr;
    if (found != nullptr) by_value[found->second].push_back(&found->first);
  }
}

void Attack::test_far_points(Law& law, Domain& domain, const Branches& branches, Assault& assault) {
  using Result = OneMoveTest::Result;
  std::set<std::pair<std::int64_t, bool>> sizes;
  for (int bits = 5; bits <= 60; bits += bits < 14 ? 1 : 4) sizes.emplace(std::int64_t{1} << bits, false);
  for (const std::int64_t constant : constants_) {
    if (constant > kLargestFirstCase) sizes.emplace(constant, true);
  }
  for (const auto& [size, is_near] : sizes) {
    const std::uint64_t end = trials_.work_done() + kWorkToBuildFarPoints;
    std::map<Result, int> counts;
    std::size_t moves = 0;
    for (int i = 0; i < kPointsForEachSize && moves < kMovesForEachSize && counts[Result::TooManyMoves] < 2 &&
                    counts[Result::Undefined] < 8;
         ++i) {
      if (trials_.work_done() > end) {
        if (moves == 0) return;
        break;
      }
      const std::optional<Point> point = trials_.settled(mutator_.enlarged(seed_from(branches, true), size, is_near));
      if (!point || !domain.holds_at(*point)) continue;
      const OneMoveTest test = test_one_move(trials_.runner(), law, domain, *point);
      if (test.result == Result::Fails) {
        assault.refutation = {*point, true};
        return;
      }
      if (test.result == Result::Holds) assault.reach = std::max(assault.reach, size_of(*point));
      moves += test.moves;
      ++counts[test.result];
    }
    assault.one_move_tests += static_cast<std::uint64_t>(counts[Result::Holds]);
    if (counts[Result::Undefined] >= 8) assault.works_when_large = !law.is_recurrence();
    if (counts[Result::TooManyMoves] >= 2 || counts[Result::Undefined] >= 8) return;
  }
}

/// A law that rests on a count has seen few values of it, since long lists cannot be solved. They can take the one-move
/// test, as long as their numbers are small.
void Attack::test_long_points(Law& law, Domain& domain, const Branches& branches, Assault& assault) {
  using Result = OneMoveTest::Result;
  for (std::int64_t length = 6; length <= kLongestTested; length += length / 3) {
    std::map<Result, int> counts;
    std::size_t moves = 0;
    for (int i = 0; i < kPointsForEachLength && moves < kMovesForEachSize && counts[Result::TooManyMoves] < 3; ++i) {
      const Point seed = seed_from(branches, false);
      const std::size_t variable = mutator_.below(seed.size());
      if (domain.cases() != nullptr ? !domain.cases()->has_lengths() : seed[variable].is_scalar()) continue;
      const std::optional<Point> point = trials_.settled(mutator_.lengthened(seed, variable, length));
      if (!point || !domain.holds_at(*point)) continue;
      const OneMoveTest test = test_one_move(trials_.runner(), law, domain, *point);
      if (test.result == Result::Fails) {
        assault.refutation = {*point, true};
        return;
      }
      moves += test.moves;
      ++counts[test.result];
    }
    assault.one_move_tests += static_cast<std::uint64_t>(counts[Result::Holds]);
    if (counts[Result::Holds] + counts[Result::HoldsSoFar] == 0) return;
  }
}

/// A case that is large in every measure has too many moves to test, so a law could pass by fitting only what is small
/// in all of them. One that is large in a single measure, such as two long rows, has few moves.
void Attack::test_lopsided_points(Law& law, Domain& domain, Branches& branches, Assault& assault) {
  using Result = OneMoveTest::Result;
  CaseSource* cases = domain.cases();
  std::set<Point> tried;
  for (std::int64_t size = 6; cases != nullptr && size <= kLongestTested; size += size / 2) {
    const std::uint64_t end = trials_.work_done() + kWorkForALopsidedSize;
    std::size_t moves = 0;
    int too_large = 0;
    for (int draw = 0; draw < kDrawsOfEachLopsidedSize && moves < kMovesForEachSize && too_large < 8; ++draw) {
      const std::optional<Point> drawn = cases->drawn({.length = size, .number = size, .is_lopsided = true});
      const bool is_large = drawn && std::cmp_greater_equal(2 * size_of(*drawn), size);
      const std::optional<Point> point = is_large ? trials_.settled(*drawn) : std::nullopt;
      if (!point || !domain.holds_at(*point) || !tried.insert(*point).second) continue;
      const OneMoveTest test = test_one_move(trials_.runner(), law, domain, *point);
      moves += test.moves;
      too_large += test.result == Result::TooManyMoves ? 1 : 0;
      assault.one_move_tests += test.result == Result::Holds ? 1 : 0;
      if (test.result == Result::Fails) {
        assault.refutation = {*point, true};
        return;
      }
      const bool is_open = test.result != Result::Holds && test.result != Result::TooManyMoves;
      if (is_open && trials_.work_done() < end && !survives(*point, law, domain, branches, assault)) return;
    }
  }
}

/// Once a law has been refuted, the next are fitted to the cases that were solved to test it. So they need others.
void Attack::test_fresh_cases(Law& law, Domain& domain, Assault& assault) {
  collector_->collect(kWorkForMoreCases, kMostMoreCases, UINT64_MAX, [&](Point point, std::int64_t value) {
    const auto [entry, is_new] = beyond_.emplace(std::move(point), value);
    if (!is_new || assault.refutation || !domain.holds_at(entry->first)) return;
    const std::optional<std::int64_t> claimed = law.at(entry->first);
    if (claimed == value) assault.values.push_back(value);
    if (claimed != value && (claimed || !law.is_recurrence())) assault.refutation = {entry->first};
  });
}

std::optional<Refutation> Attack::between(Law& law, Law& rival, Domain& domain) {
  const Budget::Activity activity(trials_.runner().budget(), "testing a law");
  mutator_.keep_to(domain.cases());
  const std::uint64_t end = trials_.work_done() + kWorkBetweenRivals;
  for (int draw = 0; draw < kDrawsBetweenRivals && trials_.work_done() < end; ++draw) {
    const Point seed = trials_.runner().swept_part_of(mutator_.one_of(sweep_).first);
    const std::int64_t size = 4 + draw / 24;
    const std::optional<Point> point =
        trials_.settled(draw % 2 == 0 ? mutator_.lengthened(seed, mutator_.below(seed.size()), size)
                                      : mutator_.enlarged(seed, size * size, false));
    if (!point || law.at(*point) == rival.at(*point) || !domain.holds_at(*point)) continue;
    const auto* found = solve(*point, kWorkBetweenRivals / 4);
    if (found != nullptr) return law.at(*point) == found->second ? std::nullopt : std::optional(Refutation{*point});
  }
  return std::nullopt;
}

Scrutiny Attack::in_depth(Law& law, Domain& domain, std::uint64_t reach, std::uint64_t work) {
  const Budget::Activity activity(trials_.runner().budget(), "testing a law");
  Tester tester{trials_, law, domain, sweep_, beyond_, {}, reach};
  Scrutiny scrutiny;
  climb(tester, work);
  if (!tester.refutation) scrutiny.untested_way = test_each_way(tester, constants_);
  scrutiny.refutation = tester.refutation;
  if (scrutiny.refutation || scrutiny.untested_way) return scrutiny;

  std::uint64_t limit = fails_below_sweep(tester) ? tester.reach : UINT64_MAX;
  for (const std::int64_t constant : constants_) {
    const std::uint64_t size = zr::magnitude(constant);
    if (size > kLargestFirstCase && size > tester.reach / 2) limit = std::min(limit, size);
  }
  if (limit > INT64_MAX) return scrutiny;
  std::vector<Point> points;
  for (const auto& [point, value] : sweep_) points.push_back(point);
  scrutiny.limits = {condition_below(trials_.runner(), points, static_cast<std::int64_t>(limit))};
  return scrutiny;
}

bool Attack::holds_without(const std::string& condition, Law& law, Domain& domain, Branches& branches) {
  std::set<Point> tried;
  std::vector<const Point*> outside;
  const std::uint64_t end = trials_.work_done() + kWorkForACondition;
  for (std::size_t tries = 0; outside.size() < kPointsToDropACondition; ++tries) {
    if (trials_.work_done() >= end || tries > 1000 + 40 * outside.size()) return false;
    const auto any_seed = [&] {
      return outside.empty() || mutator_.below(2) == 0 ? seed_from(branches, true) : *mutator_.one_of(outside);
    };
    // Drawn cases go as far as the solver does, and a mutant of one of the largest goes further.
    Point seed = any_seed();
    if (Point other = collector_ != nullptr ? any_seed() : seed; size_of(other) < size_of(seed))
      seed = std::move(other);
    const std::optional<Point> point = trials_.settled(mutator_.mutated(seed));
    if (!point || domain.broken_at(*point, 2) != std::vector{condition} || !tried.insert(*point).second) continue;
    if (!law.at(*point)) return false;
    solve(*point, kWorkForAPoint / (collector_ != nullptr ? 16 : 4));
    const auto found = beyond_.find(*point);
    if (found == beyond_.end()) continue;
    if (law.at(*point) != found->second) return false;
    outside.push_back(&found->first);
  }
  std::ranges::copy(outside, std::back_inserter(branches[{0, 0}]));
  return true;
}

void Attack::widen(Law& law, Domain& domain) {
  const Budget::Activity activity(trials_.runner().budget(), "testing a law");
  mutator_.keep_to(nullptr);
  Branches branches;
  for (const auto& [point, value] : sweep_) {
    law.at(point);
    branches[{law.last_branch(), value}].push_back(&point);
  }
  // A condition that another implies can be broken alone only when that other is gone.
  for (int pass = 0; pass < 2; ++pass) {
    const Conditions conditions = domain.conditions();
    for (const Condition& condition : conditions) {
      if (!condition.is_kept && holds_without(condition.text, law, domain, branches)) domain.drop(condition.text);
    }
    if (domain.conditions() == conditions) return;
  }
}

}  // namespace zermelo::guess
