#include "laws/synthesis/trees.hpp"

#include <cmath>

namespace zermelo::laws {
namespace {

constexpr int kDeepest = 4;
constexpr int kMostExceptions = 12;
constexpr std::size_t kRootSplits = 48;
constexpr std::size_t kInnerSplits = 5;
constexpr int kCheapestCase = kCostOfChoosing + 2;

}  // namespace

Trees::Trees(Query query, const TermBank& bank, const Conditions& conditions, const Sample& sample,
             const Formula* index, const Budget& budget)
    : query_(query),
      conditions_(conditions),
      sample_(sample),
      index_(index),
      budget_(budget),
      leaves_(query, bank, conditions, sample) {}

void Trees::search(int too_costly, std::uint64_t work, const Judge& judge) {
  most_work_ = work;
  const Judge noting = [&](const DecisionPtr& tree) { return too_costly = judge(tree); };
  for (const Guess& guess : leaves_.promising(sample_.fitted, too_costly)) noting(guess.decision);
  if (const DecisionPtr leaf = leaves_.exact(sample_.fitted, too_costly)) noting(leaf);
  if (const DecisionPtr sum = leaves_.exact_sum(sample_.fitted, too_costly)) noting(sum);
  leaves_.work = 0;
  for (int depth = 1; depth <= kDeepest; ++depth) explore(sample_.fitted, depth, too_costly, true, noting);
}

DecisionPtr Trees::cheapest(const Subset& points, int depth, int too_costly) {
  if (too_costly <= 0) return nullptr;
  Known known = known_[points];
  if (known.depth < 0 || (known.too_costly < too_costly && !known.best))
    known = {leaves_.exact(points, too_costly), too_costly, 0};
  if (known.depth < depth) {
    explore(points, depth, known.best ? std::min(too_costly, known.best->cost) : too_costly, false,
            [&](const DecisionPtr& tree) {
              known.best = tree;
              return tree->cost;
            });
    known.depth = depth;
  }
  known_[points] = known;
  return known.best && known.best->cost < too_costly ? known.best : nullptr;
}

void Trees::explore(const Subset& points, int depth, int too_costly, bool is_root, const Judge& judge) {
  budget_.poll();
  if (too_costly <= kCheapestCase || leaves_.work > most_work_) return;
  for (const Guess& guess : leaves_.promising(points, too_costly - kCheapestCase)) {
    if (const DecisionPtr tree = patched(points, guess); tree && tree->cost < too_costly) too_costly = judge(tree);
    settle_part(points, guess, depth, too_costly, is_root ? 4 : depth == 1 ? 2 : 1, judge);
  }
  std::size_t splits = is_root ? kRootSplits : kInnerSplits;
  for (std::size_t i = 0;
       i < conditions_.cheaper_than(too_costly - kCostOfChoosing) && splits > 0 && leaves_.work <= most_work_;
       ++i, leaves_.work += 50) {
    const Subset holds = conditions_.holds(i) & points;
    if (8 * std::min(holds.size(), (points - holds).size()) < points.size() || !conditions_.is_defined_on(i, points))
      continue;
    --splits;
    const int spare = too_costly - kCostOfChoosing - conditions_.cost(i);
    const DecisionPtr then = cheapest(holds, depth - 1, spare);
    const DecisionPtr otherwise = then ? cheapest(points - holds, depth - 1, spare - then->cost) : nullptr;
    if (otherwise) too_costly = judge(choose(conditions_.test(i), then, otherwise));
  }
}

/// Looks for the conditions that pick out the most points at which the guess is right, and none at which it is wrong.
void Trees::settle_part(const Subset& points, const Guess& guess, int depth, int& too_costly, std::size_t tries,
                        const Judge& judge) {
  const Subset wrong = points - guess.right;
  if (wrong.empty()) return;
  const double worth = kCostOfABit * std::max(1.0, std::log2(static_cast<double>(points.size()) / guess.right.size()));
  TopK<std::pair<std::size_t, Subset>> top(tries);
  const std::size_t end = conditions_.cheaper_than(too_costly - kCostOfChoosing - guess.decision->cost);
  leaves_.work += 2 * end;
  for (std::size_t i = 0; i < end; ++i) {
    const Subset overlap = conditions_.holds(i) & wrong;
    if (!overlap.empty() && overlap != wrong) continue;
    leaves_.work += 10;
    const Subset settled = overlap.empty() ? points & conditions_.holds(i) : points - conditions_.holds(i);
    const double score = worth * settled.size() - conditions_.cost(i);
    const auto is_same = [&](const auto& entry) { return entry.second.second == settled; };
    if (!settled.empty() && top.admits(score) && conditions_.is_defined_on(i, points) &&
        std::ranges::none_of(top.entries(), is_same))
      top.add(score, {i, settled});
  }
  for (const auto& [score, entry] : top.entries()) {
    const auto& [i, settled] = entry;
    const DecisionPtr rest = cheapest(points - settled, depth - 1,
                                      too_costly - kCostOfChoosing - conditions_.cost(i) - guess.decision->cost);
    if (!rest) continue;
    const Test test = (settled - conditions_.holds(i)).empty() ? conditions_.test(i) : !conditions_.test(i);
    too_costly = judge(rest->constant ? choose(!test, rest, guess.decision) : choose(test, guess.decision, rest));
  }
}

DecisionPtr Trees::patched(const Subset& points, const Guess& guess) const {
  const Subset wrong = points - guess.right;
  if (index_ == nullptr || wrong.size() > kMostExceptions) return nullptr;
  std::map<Int, Int> exceptions;
  for (const std::size_t point : wrong.members()) exceptions[index_->at(sample_.points[point])] = sample_.values[point];
  return with_exceptions(query_, *index_, exceptions, guess.decision);
}

}  // namespace zermelo::laws
