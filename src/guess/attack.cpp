#include "guess/attack.hpp"

#include <set>

#include "guess/coverage.hpp"
#include "guess/one_move.hpp"
#include "guess/wider_sweep.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForWiderSweeps = 1 << 25;
constexpr std::size_t kPointsOfWiderSweeps = 40'000;
constexpr std::uint64_t kStepsOfWiderSweeps = 6'000'000;
constexpr std::uint64_t kWorkForMutants = 1 << 24;
constexpr std::size_t kMostMutants = 5000;
constexpr std::uint64_t kWorkForAPoint = 1 << 18;
constexpr std::uint64_t kWorkForACondition = 1 << 21;
constexpr std::size_t kPointsToDropACondition = 200;
constexpr std::size_t kMovesForEachSize = 4000;
constexpr int kPointsForEachSize = 120;

Point swept_part(const SweepRunner& runner, Point point) {
  point.resize(runner.sweep().names.size());
  return point;
}

}  // namespace

Attack::Attack(Trials& trials, const Solved& sweep, std::vector<std::int64_t> constants)
    : trials_(trials), sweep_(sweep), constants_(std::move(constants)), mutator_(constants_) {}

const Solved::value_type* Attack::solve(const Point& point, std::uint64_t work) {
  if (sweep_.contains(point) || beyond_.contains(point)) return nullptr;
  const std::optional<std::int64_t> value = trials_.value_at(point, work);
  return value ? &*beyond_.emplace(point, *value).first : nullptr;
}

void Attack::solve_wider_sweeps(Domain& domain) {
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
  if (!assault.refutation) mutate(law, domain, branches, assault);
  if (!assault.refutation) test_far_points(law, domain, branches, assault);
  return assault;
}

/// Each branch is as likely as any other, so a rare one gets its share of the tests.
Point Attack::seed_from(const Branches& branches, bool may_be_whole) {
  const Point& point = *mutator_.one_of(mutator_.one_of(branches).second);
  return may_be_whole && mutator_.below(2) == 0 ? point : swept_part(trials_.runner(), point);
}

void Attack::mutate(Law& law, Domain& domain, Branches& branches, Assault& assault) {
  std::vector<std::int64_t> constants = law.constants();
  constants.insert(constants.end(), constants_.begin(), constants_.end());
  Mutator near_constants(std::move(constants));
  const std::uint64_t end = trials_.work_done() + kWorkForMutants;
  for (std::size_t tries = 0, solved = 0;
       trials_.work_done() < end && solved < kMostMutants && tries < 8 * kMostMutants; ++tries) {
    const std::optional<Point> point = trials_.settled(near_constants.mutated(seed_from(branches, true)));
    const auto* found = point && domain.holds_at(*point) ? solve(*point, kWorkForAPoint) : nullptr;
    if (found == nullptr) continue;
    const std::optional<std::int64_t> claimed = law.at(*point);
    if (!claimed && law.is_recurrence()) continue;
    if (claimed != found->second) return void(assault.refutation = {*point});
    branches[{law.last_branch(), found->second}].push_back(&found->first);
    assault.values.push_back(found->second);
    assault.reach = std::max(assault.reach, size_of(*point));
    ++solved;
  }
}

void Attack::test_far_points(Law& law, Domain& domain, const Branches& branches, Assault& assault) {
  using Result = OneMoveTest::Result;
  std::set<std::pair<std::int64_t, bool>> sizes;
  for (int bits = 5; bits <= 60; bits += bits < 14 ? 1 : 4) sizes.emplace(std::int64_t{1} << bits, false);
  for (const std::int64_t constant : constants_) {
    if (constant > 32) sizes.emplace(constant, true);
  }
  for (const auto& [size, is_near] : sizes) {
    std::map<Result, int> counts;
    std::size_t moves = 0;
    for (int i = 0; i < kPointsForEachSize && moves < kMovesForEachSize && counts[Result::TooManyMoves] < 2 &&
                    counts[Result::Undefined] < 8;
         ++i) {
      const std::optional<Point> point = trials_.settled(mutator_.enlarged(seed_from(branches, true), size, is_near));
      if (!point || !domain.holds_at(*point)) continue;
      const OneMoveTest test = test_one_move(trials_.runner(), law, domain, *point);
      if (test.result == Result::Fails) return void(assault.refutation = {*point, true});
      if (test.result == Result::Holds) assault.reach = std::max(assault.reach, size_of(*point));
      if (test.result == Result::Holds) assault.far_points.push_back(*point);
      moves += test.moves;
      ++counts[test.result];
    }
    assault.one_move_tests += static_cast<std::uint64_t>(counts[Result::Holds]);
    if (counts[Result::Undefined] >= 8) assault.works_when_large = !law.is_recurrence();
    if (counts[Result::TooManyMoves] >= 2 || counts[Result::Undefined] >= 8) return;
  }
}

std::optional<Refutation> Attack::on_each_rule(Law& law, Domain& domain, const Assault& earlier,
                                               std::optional<std::string>& unused_rule) {
  std::vector<const Point*> points;
  for (const Solved* solved : {&sweep_, &std::as_const(beyond_)}) {
    for (const auto& [point, value] : *solved) points.push_back(&point);
  }
  for (const Point& point : earlier.far_points) points.push_back(&point);
  const Coverage coverage = coverage_of(trials_.runner(), std::move(points));
  for (const Point& point : coverage.witnesses) {
    if (!domain.holds_at(point)) continue;
    const auto* solved = solve(point, kWorkForAPoint / 4);
    const std::optional<std::int64_t> claimed = law.at(point);
    if (solved != nullptr && claimed && claimed != solved->second) return Refutation{point};
    if (test_one_move(trials_.runner(), law, domain, point).result == OneMoveTest::Result::Fails)
      return Refutation{point, true};
  }
  unused_rule = coverage.unused_rule;
  return std::nullopt;
}

bool Attack::holds_without(const std::string& condition, Law& law, Domain& domain, Branches& branches) {
  std::set<Point> tried;
  std::vector<const Point*> outside;
  const std::uint64_t end = trials_.work_done() + kWorkForACondition;
  for (std::size_t tries = 0; outside.size() < kPointsToDropACondition; ++tries) {
    if (trials_.work_done() >= end || tries > 1000 + 40 * outside.size()) return false;
    const Point seed =
        outside.empty() || mutator_.below(2) == 0 ? seed_from(branches, true) : *mutator_.one_of(outside);
    const std::optional<Point> point = trials_.settled(mutator_.mutated(seed));
    if (!point || domain.broken_at(*point, 2) != std::vector{condition} || !tried.insert(*point).second) continue;
    if (!law.at(*point)) return false;
    solve(*point, kWorkForAPoint / 4);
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
  Branches branches;
  for (const auto& [point, value] : sweep_) {
    law.at(point);
    branches[{law.last_branch(), value}].push_back(&point);
  }
  // A condition that another implies can be broken alone only when that other is gone.
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<std::string> conditions = domain.conditions();
    for (const std::string& condition : conditions) {
      if (condition.find(">= 0") == std::string::npos && holds_without(condition, law, domain, branches))
        domain.drop(condition);
    }
    if (domain.conditions() == conditions) return;
  }
}

bool extend_by_copies(Trials& trials, Law& law, Domain& domain, const Point& point) {
  const Budget::Activity activity(trials.runner().budget(), "testing a law");
  Mutator mutator({});
  std::map<std::string, std::size_t> copies;  // that break each condition
  for (const std::string& condition : domain.broken_at(point)) copies[condition] = 0;
  std::vector<Point> excerpts(24);  // since a copy of a long list takes long to make
  for (Point& excerpt : excerpts) excerpt = mutator.shrunken(point, INT64_MAX, 32);

  std::set<Point> tried;
  const std::uint64_t end = trials.work_done() + kWorkForMutants;
  const auto has_too_few = [](const auto& entry) { return entry.second < 2 * kPointsToDropACondition; };
  for (int tries = 0; std::ranges::any_of(copies, has_too_few); ++tries) {
    if (trials.work_done() >= end || tries > 40'000) return false;
    const std::int64_t size = std::int64_t{4} << mutator.below(1 + mutator.below(10));
    const Point& excerpt = mutator.one_of(excerpts);
    Point copy = mutator.shrunken(excerpt, size, 1 + mutator.below(9));
    if (mutator.below(2) == 0) copy = swept_part(trials.runner(), std::move(copy));
    const std::optional<Point> whole = trials.settled(mutator.below(2) == 0 ? copy : mutator.mutated(copy));
    const std::vector<std::string> broken = whole ? domain.broken_at(*whole) : std::vector<std::string>();
    if (!whole || broken.empty() ||
        !std::ranges::all_of(broken, [&](const std::string& each) { return copies.contains(each); }))
      continue;
    const std::optional<std::int64_t> value =
        tried.insert(*whole).second ? trials.value_at(*whole, kWorkForAPoint / 4) : std::nullopt;
    if (!value) continue;
    if (law.at(*whole) != value) return false;
    for (const std::string& condition : broken) ++copies[condition];
  }
  for (const auto& [condition, count] : copies) domain.drop(condition);
  return true;
}

}  // namespace zermelo::guess
