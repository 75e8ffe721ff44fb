#include "engines/heaps/sequence.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo::heaps {

void Sequence::advance_to(std::uint64_t count) {
  while (count_ < count && !period_) {
    const std::uint64_t goal = std::min(count, next_search_);
    try {
      extender_.extend(goal);
    } catch (const Error&) {
      count_ = values_.size();
      throw;
    }
    count_ = goal;
    if (count_ < next_search_) return;
    seek_period();
    next_search_ += next_search_ / 8 + 16;
  }
}

bool Sequence::reach(std::uint64_t heap) {
  constexpr double kBriefWork = 1e10;
  constexpr double kPatientWork = 2e12;
  constexpr double kWorkOfAWord = 16;
  constexpr std::uint64_t kBriefHeaps = 1 << 26;
  if (knows(heap)) return true;
  const Budget::Activity activity(budget_, "finding nim-values", "heaps");
  while (!knows(heap)) {
    const bool has_room = count_ < budget_.memory_left() / 4;
    const bool is_brief = theorem_for(rule_) != nullptr && extender_.work_done() < kBriefWork &&
                          std::max(count_, rule_.longest()) < kBriefHeaps && has_room;
    const bool is_near = heap - count_ < budget_.memory_left() / 3 &&
                         (count_ < 1 << 16 ? heap < std::uint64_t{1} << 32 : extender_.work_to(heap) < kPatientWork);
    if (!is_brief && !is_near && count_ >= budget_.heaps()) return false;
    const double before = extender_.work_done() + static_cast<double>(count_);
    advance_to(std::min(next_search_, heap + 64));
    budget_.spend(
        static_cast<std::uint64_t>((extender_.work_done() + static_cast<double>(count_) - before) / kWorkOfAWord));
  }
  return true;
}

Error Sequence::out_of_reach(std::uint64_t heap) const {
  const std::string reason = theorem_for(rule_) == nullptr
                                 ? "no theorem can prove a period of this game"
                                 : fmt::format("the first {} prove no period", counted(count_, "heap"));
  return limit_reached(fmt::format("the heap {} is out of reach: {}, and working out every smaller heap is over the "
                                   "limit of time or memory",
                                   with_commas(heap), reason))
      .hint("--heaps N goes on to N heaps; 'zermelo sequence' shows what is known");
}

}  // namespace zermelo::heaps
