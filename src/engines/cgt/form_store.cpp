#include "engines/cgt/form_store.hpp"

#include <fmt/format.h>

#include "base/runtime/key_index.hpp"
#include "base/text.hpp"

namespace zermelo::cgt {
namespace {

constexpr std::int64_t kLargestListedNimber = 4096;
constexpr std::int64_t kMostUps = std::int64_t{1} << 61;

std::uint64_t birthday_of(const NumberUpStar& parts) {
  const Dyadic x = parts.number;
  const std::uint64_t whole = zr::magnitude(x.floor() + (x > 0 && !x.is_integer() ? 1 : 0));
  const std::uint64_t ups = zr::magnitude(parts.ups);
  const auto nimber = static_cast<std::uint64_t>(parts.nimber);
  return whole + static_cast<std::uint64_t>(x.halvings()) +
         (ups == 0 ? nimber : ups + std::max<std::uint64_t>(1, nimber ^ (ups & 1)));
}

std::array<std::uint32_t, 2> option_counts(const NumberUpStar& parts) {
  const auto& [x, ups, nimber] = parts;
  if (ups != 0) return {ups == 1 && nimber == 1 ? 2U : 1U, ups == -1 && nimber == 1 ? 2U : 1U};
  const auto count = static_cast<std::uint32_t>(std::min(nimber, kLargestListedNimber));
  if (nimber != 0) return {count, count};
  return {x > 0 || !x.is_integer() ? 1U : 0U, x < 0 || !x.is_integer() ? 1U : 0U};
}

}  // namespace

Error FormStore::too_deep() {
  return limit_reached(
             fmt::format("a value is too deep: the size limit is {} levels of options", with_commas(kMostLevels)))
      .hint("who wins can be found without the value");
}

FormStore::FormStore(Budget& budget) : budget_(budget) {
  while (shards_.size() < kShards) shards_.emplace_back(budget);
  intern(NumberUpStar{});
}

const Form* FormStore::Shard::keep(const Options& options) {
  const std::size_t size = options[kLeft].size() + options[kRight].size();
  if (lists.empty() || lists.back().capacity() - lists.back().size() < size) {
    Buffer<Form> fresh(slots.budget());
    fresh.reserve(size + std::min<std::size_t>(4 * count, 1 << 16));
    lists.push_back(std::move(fresh));
  }
  for (const Side side : kSides) lists.back().append(options[side]);
  return lists.back().end() - size;
}

void FormStore::Shard::grow() {
  const Buffer<Slot> old =
      std::exchange(slots, Buffer<Slot>(slots.budget(), std::max<std::size_t>(8, 2 * slots.size())));
  for (const Slot& slot : old) {
    std::size_t at = slot.hash & (slots.size() - 1);
    while (slot.form != 0 && slots[at].form != 0) at = (at + 1) & (slots.size() - 1);
    if (slot.form != 0) slots[at] = slot;
  }
}

Form FormStore::add(const Node& made) {
  const std::scoped_lock lock(growing_);
  if (size_ == INT32_MAX) throw limit_reached("the size limit of 2^31 different values was reached");
  if (std::has_single_bit(size_ + (1U << kFirstChunkBits))) {
    owned_.emplace_back(budget_, size_ + (1U << kFirstChunkBits));
    chunks_[owned_.size() - 1] = owned_.back().data();
  }
  node(size_) = made;
  return size_++;
}

template <class Matches, class Make>
Form FormStore::find_or_add(std::uint64_t hash, Matches matches, Make make) {
  Shard& shard = shards_[hash % kShards];
  const std::scoped_lock lock(shard.mutex);
  if (2 * shard.count >= shard.slots.size()) shard.grow();
  const auto tag = static_cast<std::uint32_t>(hash >> 32);
  for (std::size_t at = tag;; ++at) {
    Shard::Slot& slot = shard.slots[at & (shard.slots.size() - 1)];
    if (slot.form == 0) {
      slot = {tag, add(make(shard)) + 1};
      ++shard.count;
      return slot.form - 1;
    }
    if (slot.hash == tag && matches(node(slot.form - 1))) return slot.form - 1;
  }
}

Form FormStore::intern(const NumberUpStar& parts) {
  if (zr::magnitude(parts.ups) >= kMostUps || parts.nimber >= kMostUps)
    throw limit_reached("a value passes the size limit: its ups and its nimber must be below 2^61");
  const std::uint64_t hash = zr::mix(zr::mix(zr::mix(parts.number.hash()) + static_cast<std::uint64_t>(parts.ups)) +
                                     static_cast<std::uint64_t>(parts.nimber));
  return find_or_add(
      hash ^ hash >> 29, [&](const Node& known) { return known.is_number_up_star() && known.parts() == parts; },
      [&](Shard&) {
        return Node{{parts.number, parts.number}, parts.ups, parts.nimber,     birthday_of(parts), nullptr,
                    option_counts(parts),         0,         parts.number == 0};
      });
}

/// The inverse of `options_of`.
std::optional<NumberUpStar> FormStore::recognise(const Options& options) const {
  const Dyadic x = node(options[kLeft][0]).stops[kLeft];
  bool are_nimbers = true;
  for (const Side side : kSides) {
    for (const Form form : options[side]) {
      const Node& option = node(form);
      if (!option.is_number_up_star() || option.stops[kLeft] != x) return std::nullopt;
      are_nimbers = are_nimbers && option.ups == 0 && option.nimber < std::ssize(options[side]);
    }
  }
  if (are_nimbers && options[kLeft] == options[kRight]) return NumberUpStar{x, 0, std::ssize(options[kLeft])};
  for (const Side side : kSides) {
    const std::int64_t sign = side == kLeft ? 1 : -1;
    if (options[other(side)].size() != 1) continue;
    if (are_nimbers && options[side].size() == 2) return NumberUpStar{x, sign, 1};
    const Node& reply = node(options[other(side)][0]);
    if (options[side].size() == 1 && node(options[side][0]).is_number() && sign * reply.ups >= 0)
      return NumberUpStar{x, reply.ups + sign, reply.nimber ^ 1};
  }
  return std::nullopt;
}

Form FormStore::intern(Options& options) {
  std::uint64_t hash = options[kLeft].size();
  for (std::vector<Form>& side : options) {
    std::ranges::sort(side);
    for (const Form form : side) hash = zr::mix(hash + form) + 1;
  }
  if (const std::optional<NumberUpStar> parts = recognise(options)) return intern(*parts);
  const auto matches = [&](const Node& known) {
    return !known.is_number_up_star() &&
           std::ranges::equal(options[kLeft], std::span(known.options, known.counts[kLeft])) &&
           std::ranges::equal(options[kRight], std::span(known.options + known.counts[kLeft], known.counts[kRight]));
  };
  return find_or_add(hash ^ hash >> 29, matches, [&](Shard& shard) {
    Node made{.stops = {node(options[kLeft][0]).stops[kRight], node(options[kRight][0]).stops[kLeft]},
              .is_all_small = true};
    for (const Side side : kSides) {
      made.counts[side] = static_cast<std::uint32_t>(options[side].size());
      for (const Form form : options[side]) {
        const Node& option = node(form);
        const Dyadic stop = option.stops[other(side)];
        made.stops[side] = side == kLeft ? std::max(made.stops[side], stop) : std::min(made.stops[side], stop);
        made.nimber = std::max(made.nimber, option.nimber | 1);
        made.birthday = std::max(made.birthday, option.birthday + 1);
        made.levels = std::max(made.levels, option.levels + 1);
        made.is_all_small = made.is_all_small && option.is_all_small;
      }
    }
    if (made.levels > kMostLevels) throw too_deep();
    made.options = shard.keep(options);
    return made;
  });
}

Options FormStore::options_of(const NumberUpStar& parts) {
  const auto& [x, ups, nimber] = parts;
  Options options;
  if (ups != 0) {
    const Side ahead = ups > 0 ? kLeft : kRight;
    options[ahead] = {intern({x})};
    options[other(ahead)] = {intern({x, ups + (ups > 0 ? -1 : 1), nimber ^ 1})};
    if (option_counts(parts)[ahead] == 2) options[ahead].push_back(intern({x, 0, 1}));
  } else if (nimber != 0) {
    if (nimber > kLargestListedNimber)
      throw limit_reached(fmt::format("a nimber past the size limit of *{} can only meet numbers, ups and nimbers",
                                      kLargestListedNimber));
    for (std::int64_t less = 0; less < nimber; ++less) options[kLeft].push_back(intern({x, 0, less}));
    options[kRight] = options[kLeft];
  } else {
    const Dyadic step(1, x.halvings());
    if (option_counts(parts)[kLeft] == 1) options[kLeft] = {intern({x - step})};
    if (option_counts(parts)[kRight] == 1) options[kRight] = {intern({x + step})};
  }
  return options;
}

std::span<const Form> FormStore::options(Form form, Side side) {
  Node& known = node(form);
  const std::atomic_ref shared(known.options);
  const Form* first = shared.load(std::memory_order_acquire);
  if (first == nullptr && form != kZero) {
    const Options made = options_of(known.parts());
    Shard& shard = shards_[form % kShards];
    const std::scoped_lock lock(shard.mutex);
    shared.store(first = shard.keep(made), std::memory_order_release);
  }
  return {side == kLeft ? first : first + known.counts[kLeft], known.counts[side]};
}

}  // namespace zermelo::cgt
