#include "engines/search/misere_heaps.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo {
namespace {

Error too_many_heaps() {
  return limit_reached(fmt::format("no misère quotient was proved complete within the size limit of {} heaps",
                                   with_commas(cgt::MisereSums::kMostKinds)));
}

}  // namespace

MisereHeaps::MisereHeaps(const Ruleset& rules, Game& parts, Meter& meter, Budget& budget)
    : rule_(rules.heap_rule()), parts_(parts), meter_(meter), budget_(budget), sums_(budget) {
  constexpr std::uint64_t kWorkForAStep = 4;
  sums_.sets().on_work = [this] { meter_.spend(kWorkForAStep * cgt::HeapSets::kStepsForACall); };
}

/// Plambeck and Siegel's Periodicity Theorem, which asks of the elements what Guy and Smith's asks of nim-values.
void MisereHeaps::seek_period() {
  const std::uint64_t last = largest_heap();
  std::vector<cgt::HeapSets::Set> elements;
  elements.reserve(heaps_.size());
  for (const Kind kind : heaps_) elements.push_back(sums_.element(sums_.kinds(), {kind}));
  for (std::uint64_t period = 1; period < last && rule_->family != HeapRule::Family::UnequalSplit; ++period) {
    std::uint64_t start = last - period + 1;
    while (start > 1 && elements[start - 1] == elements[start - 1 + period]) --start;
    if (last < (rule_->cuts.empty() ? 1 : 2) * (start + period) + rule_->longest()) continue;
    if (!cgt::Quotient(sums_, sums_.kinds()).is_verified())
      throw std::logic_error("a misère quotient failed its verification");
    period_ = {period, start, last};
    break;
  }
  sought_at_ = last;
}

void MisereHeaps::extend_to(std::uint64_t heap) {
  while (!period_) {
    if (largest_heap() > sought_at_ + sought_at_ / 8) seek_period();
    if (period_ || largest_heap() >= heap) break;
    if (largest_heap() >= cgt::MisereSums::kMostKinds) throw too_many_heaps();
    const std::uint64_t next = heaps_.size();
    std::vector<cgt::MisereSums::Sum> options;
    rule_->for_each_move(next, next, [&](std::uint64_t taken, std::uint64_t left) {
      options.push_back({heaps_[left], heaps_[next - taken - left]});
      return true;
    });
    heaps_.push_back(sums_.add_heap(std::move(options)));
    sums_.losses(heaps_.back());
  }
  if (!period_ && largest_heap() == heap && sought_at_ < heap) seek_period();
}

MisereHeaps::Kind MisereHeaps::kind_by_moves(Key key) {
  parts_.canonicalize(key);
  Expansion moves(budget_);
  for (std::vector<Key> path{key}; !kinds_.contains(key);) {
    if (path.size() + kinds_.size() > cgt::MisereSums::kMostKinds) throw too_many_heaps();
    budget_.poll();
    moves.clear();
    parts_.expand(path.back().data(), 1, moves);
    meter_.spend(moves.words.size());
    std::vector<cgt::MisereSums::Sum> options;
    std::optional<Key> least_unknown;
    for (const Edge edge : parts_.edges(moves, 0)) {
      options.emplace_back();
      for (const KeyView part : edge.parts) {
        const auto known = kinds_.find(part.copy());
        if (known != kinds_.end()) options.back().push_back(known->second);
        if (known == kinds_.end() && (!least_unknown || part < *least_unknown)) least_unknown = part.copy();
      }
    }
    if (least_unknown && std::ranges::count(path, *least_unknown) > 0)
      throw bad_input("this game has no misère quotient: play can go round a cycle")
          .note("position", abbreviate(parts_.describe(*least_unknown)));
    if (least_unknown) {
      path.push_back(std::move(*least_unknown));
    } else {
      kinds_.emplace(std::move(path.back()), sums_.add_heap(std::move(options)));
      path.pop_back();
    }
  }
  return kinds_.at(key);
}

cgt::MisereSums::Sum MisereHeaps::sum_of(const std::vector<Key>& parts) {
  cgt::MisereSums::Sum sum;
  for (const Key& part : parts) {
    if (!rule_) {
      sum.push_back(kind_by_moves(part));
    } else if (KeyView(part).is_short()) {
      extend_to(part[0]);
      sum.push_back(heaps_[period_ ? period_->fold(part[0]) : part[0]]);
    } else {
      throw too_many_heaps();
    }
  }
  return sum;
}

}  // namespace zermelo
