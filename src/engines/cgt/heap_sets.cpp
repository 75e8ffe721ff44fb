#include "engines/cgt/heap_sets.hpp"

#include <numeric>

#include "base/platform/machine.hpp"
#include "base/runtime/key_index.hpp"

namespace zermelo::cgt {

HeapSets::HeapSets(Budget& budget)
    : nodes_(budget), slices_(budget, 1), buckets_(budget, 64), residuals_(budget), disjoint_(budget) {
  nodes_.push_back({.length = 1});
  nodes_.push_back({.length = 1, .has_empty_sum = true});
}

void HeapSets::step() {
  if (stack_is_low()) throw limit_reached("the size limit of the stack was reached: there are too many kinds of heap");
  if (++steps_ % kStepsForACall != 0) return;
  nodes_.budget().poll();
  if (on_work) on_work();
}

void HeapSets::rehash() {
  buckets_ = Buffer<Set>(nodes_.budget(), 2 * buckets_.size());
  for (Set set = kNoHeaps + 1; set < nodes_.size(); ++set)
    nodes_[set].next = std::exchange(buckets_[nodes_[set].hash & (buckets_.size() - 1)], set);
}

HeapSets::Set HeapSets::make(std::uint32_t level, std::vector<Set> slices, std::size_t preperiod) {
  const std::span cycle = std::span(slices).subspan(preperiod);
  std::size_t least = 1;
  while (cycle.size() % least != 0 || !std::ranges::equal(cycle.subspan(least), cycle.first(cycle.size() - least)))
    ++least;
  while (preperiod > 0 && slices[preperiod - 1] == slices[preperiod - 1 + least]) --preperiod;
  slices.resize(preperiod + least);
  if (slices.size() == 1 && slices[0] == kEmpty) return kEmpty;

  std::uint64_t mixed = preperiod;
  for (const Set each : slices) mixed = zr::mix(mixed + each);
  const auto hash = static_cast<std::uint32_t>(mixed >> 32);
  if (nodes_.size() >= buckets_.size()) rehash();
  Set& bucket = buckets_[hash & (buckets_.size() - 1)];
  for (Set set = bucket; set != kEmpty; set = nodes_[set].next) {
    const Node& known = nodes_[set];
    if (known.preperiod == preperiod && std::ranges::equal(slices, std::span(&slices_[known.first], known.length)))
      return set;
  }
  slices_.append(slices);
  nodes_.push_back({slices_.size() - slices.size(), level, static_cast<std::uint32_t>(slices.size()),
                    static_cast<std::uint32_t>(preperiod), bucket, hash, has_empty_sum(slices[0])});
  return bucket = static_cast<Set>(nodes_.size() - 1);
}

HeapSets::Set HeapSets::residual(Set set, std::uint32_t kind) {
  if (set == kEmpty || kind == 0) return set;
  if (const std::optional<Set> known = residuals_.find(set, kind)) return *known;
  step();
  const Node node = nodes_[set];
  std::vector<Set> slices(node.length);
  for (std::size_t i = 0; i < slices.size(); ++i)
    slices[i] = kind == node.level ? slice(set, i + 1) : residual(slice(set, i), kind);
  const Set result = make(node.level, std::move(slices), node.preperiod);
  residuals_.remember(set, kind, result);
  return result;
}

bool HeapSets::are_disjoint(Set a, Set b) {
  if (a == kEmpty || b == kEmpty) return true;
  if (a == b || (has_empty_sum(a) && has_empty_sum(b))) return false;
  if (a > b) std::swap(a, b);
  if (const std::optional<std::uint32_t> known = disjoint_.find(a, b)) return *known != 0;
  step();
  const std::uint32_t count = std::max(preperiod(a), preperiod(b)) + std::lcm(period(a), period(b));
  bool holds = true;
  for (std::uint32_t i = 0; holds && i < count; ++i) holds = are_disjoint(slice(a, i), slice(b, i));
  disjoint_.remember(a, b, holds ? 1 : 0);
  return holds;
}

}  // namespace zermelo::cgt
