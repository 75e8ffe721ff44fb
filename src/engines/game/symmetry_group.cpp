#include "engines/game/symmetry_group.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::size_t kLargestOrbit = 1'000'000;
constexpr std::size_t kScannedOrbit = 16;
constexpr std::size_t kMostRemembered = 1 << 21;

}  // namespace

SymmetryGroup::SymmetryGroup(Ruleset& rules, Budget& budget)
    : rules_(rules),
      budget_(budget),
      tables_(SymmetryTables::of(rules, budget)),
      recent_(budget),
      orbit_(budget),
      starts_(budget),
      slots_(budget),
      arrivals_(budget) {}

/// The image at `start` is the last key in `orbit_`. Returns its member's number, and drops it if it is a repeat.
std::size_t SymmetryGroup::find_or_add_last_image(std::size_t start) {
  const auto member = [&](std::size_t number) { return KeyView(&orbit_[starts_[number]]); };
  const auto slot_of = [&](KeyView key) {
    std::size_t slot = hash_of(key) >> 32 & (slots_.size() - 1);
    while (slots_[slot] != 0 && member(slots_[slot] - 1) != key) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  };
  const KeyView image(&orbit_[start]);
  std::size_t number = 0;
  if (starts_.size() <= kScannedOrbit) {
    while (number < starts_.size() && member(number) != image) ++number;
  } else {
    if (slots_.size() < 2 * starts_.size()) {
      slots_ = Buffer<std::size_t>(budget_, std::bit_ceil(4 * starts_.size()));
      for (std::size_t i = 0; i < starts_.size(); ++i) slots_[slot_of(member(i))] = i + 1;
    }
    std::size_t& slot = slots_[slot_of(image)];
    if (slot == 0) slot = starts_.size() + 1;
    number = slot - 1;
  }
  if (number < starts_.size()) {
    orbit_.resize(start);
  } else {
    starts_.push_back(start);
  }
  return number;
}

KeyRun SymmetryGroup::orbit(KeyView key) {
  current_.assign(key.begin(), key.end());
  orbit_.clear();
  starts_.clear();
  slots_.clear();
  orbit_.append(current_);
  starts_.push_back(0);
  arrivals_.clear();
  arrivals_.push_back(0);
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const KeyView member(&orbit_[starts_[i]]);
    current_.assign(member.begin(), member.end());
    for (std::size_t symmetry = 0; symmetry < rules_.symmetry_count(); ++symmetry) {
      const std::size_t start = orbit_.size();
      rules_.transform(symmetry, current_, orbit_);
      const std::size_t image = find_or_add_last_image(start);
      if (image == arrivals_.size()) arrivals_.push_back(0);
      ++arrivals_[image];
    }
    if (starts_.size() > kLargestOrbit) {
      throw Error(
          ErrorKind::Limit,
          fmt::format("the symmetries give one position more images than the limit of {}", with_commas(kLargestOrbit)),
          rules_.symmetry_mark(0))
          .note("position", abbreviate(rules_.describe(KeyView(orbit_.data()))))
          .hint("where order does not matter, use a bag instead; or pass --no-symmetry");
    }
  }
  // If as many maps arrive at each member as leave it, then each can be reached from any other.
  for (const std::size_t arrivals : arrivals_) has_met_one_way_map_ |= arrivals != rules_.symmetry_count();
  reversible_ = arrivals_[0] == rules_.symmetry_count() || starts_.size() == 1;
  return KeyRun({orbit_.data(), orbit_.size()});
}

void SymmetryGroup::append_representative(KeyView key, Buffer<Word>& out) {
  if (is_tabulated()) {
    out.push_back(key.head());
    return least(&out.back(), 1);
  }
  if (const std::uint64_t known = key.is_short() ? recent_.find(key) : 0) return out.push_back(known - 1);
  const KeyView best = walk_to_representative(key);
  out.append(best.words());
  if (!key.is_short()) return;
  if (recent_.size() > std::min<std::uint64_t>(kMostRemembered, budget_.memory_limit() / 1024 / budget_.threads()))
    recent_ = KeyMap(budget_);
  if (best.is_short()) recent_[key] = best.head() + 1;
}

KeyView SymmetryGroup::walk_to_representative(KeyView key) {
  KeyRun members = orbit(key);
  // A rewrite such as sorting cannot be undone. Follow it for as long as it narrows the orbit.
  for (std::size_t before = SIZE_MAX; !reversible_ && starts_.size() < before;) {
    before = starts_.size();
    members = orbit(KeyView(&orbit_[starts_.back()]));
  }
  KeyView best = *members;
  for (const KeyView member : members) best = std::min(best, member);
  return best;
}

}  // namespace zermelo
