#include "engines/game/key_map.hpp"

#include <bit>

namespace zermelo {
namespace {

constexpr unsigned kFirstSlotBits = 4;
constexpr std::uint64_t kSparsestBox = 8;  // cells for each key
constexpr std::uint64_t kSmallBox = 256;
// A box that fits in the processor's cache may be sparser.
constexpr std::uint64_t kCachedBox = 1 << 19;
constexpr std::uint64_t kSparsestCachedBox = 64;

/// The lowest run of ones.
Word first_run(Word bits) { return bits & ~(bits + (bits & -bits)); }

/// The smallest box with at most four axes that holds every key within `bits`.
zr::KeyIndex::Box box_around(Word bits) {
  zr::KeyIndex::Box box;
  while (std::popcount(bits & ~(bits << 1)) > std::ssize(box.axes)) {
    Word narrowest = ~Word{0};
    for (Word gaps = ~bits & zr::low_bits(zr::bit_width(bits)) & -(bits & -bits); gaps != 0; gaps &= ~first_run(gaps)) {
      if (std::popcount(first_run(gaps)) < std::popcount(narrowest)) narrowest = first_run(gaps);
    }
    bits |= narrowest;
  }
  box.outside = ~bits;
  if (std::popcount(bits) > 48) box.cells = ~std::uint64_t{0};
  for (auto& axis : box.axes) {
    if (bits == 0 || box.cells == ~std::uint64_t{0}) break;
    // A stride that is a power of two would map a whole column to one set of the cache.
    axis.stride = box.cells + (box.cells >= 256 ? 8 : 0);
    axis.shift = static_cast<unsigned>(std::countr_zero(bits));
    axis.mask = first_run(bits) >> axis.shift;
    box.cells = axis.stride * (axis.mask + 1);
    bits &= ~first_run(bits);
  }
  return box;
}

}  // namespace

KeyMap::KeyMap(Budget& budget) : cells_(budget, 1), slots_(budget, 1 << kFirstSlotBits), long_keys_(budget) {
  update_index();
}

void KeyMap::update_index() {
  index_ = {index_.box,
            cells_.data(),
            slots_.data(),
            slots_.size() - 1,
            64 - static_cast<unsigned>(std::countr_zero(slots_.size())),
            long_keys_.data()};
}

std::uint64_t& KeyMap::hashed(KeyView key) {
  const std::uint64_t hash = hash_of(key);
  Slot& slot = slots_[index_.probe(key.begin(), hash)];
  if (slot.value != 0) return slot.value;
  if (hashed_ >= slots_.size() / 4 * 3) {
    grow();
    return (*this)[key];
  }
  if (key.is_short()) {
    slot.tag = key.head();
    short_bits_ |= key.head();
    ++hashed_short_;
  } else {
    const Word tag = tag_of(hash) | long_keys_.size();
    long_keys_.append(key.words());
    index_.long_keys = long_keys_.data();
    slot.tag = tag;
  }
  ++hashed_;
  return slot.value;
}

/// Keys that it moves to the box keep their slots, unused, until `grow` drops them.
void KeyMap::widen_box() {
  const Box wider = box_around(short_bits_);
  const std::uint64_t sparsest = wider.cells <= kCachedBox ? kSparsestCachedBox : kSparsestBox;
  if (hashed_short_ == 0 || wider.cells > std::max(kSmallBox, sparsest * (boxed_ + hashed_short_))) return;
  if (wider.cells > cells_.budget().memory_left() / 2 / sizeof(std::uint64_t)) return;
  Buffer<std::uint64_t> cells(cells_.budget(), wider.cells);
  for_each([&](KeyView key, std::uint64_t& value) {
    if (key.is_short()) cells[wider.index(key.head())] = value;
  });
  index_.box = wider;
  cells_ = std::move(cells);
  update_index();
  short_bits_ = ~wider.outside;
  boxed_ += hashed_short_;
  stale_ += std::exchange(hashed_short_, 0);
}

void KeyMap::grow() {
  widen_box();
  const std::size_t count = std::bit_ceil(std::max<std::size_t>(2 * (hashed_ - stale_), 1 << kFirstSlotBits));
  const Buffer<Slot> old = std::exchange(slots_, Buffer<Slot>(slots_.budget(), count));
  hashed_ -= std::exchange(stale_, 0);
  update_index();
  for (const Slot& slot : old) {
    if (slot.value == 0 || (slot.tag & index_.box.outside) == 0) continue;
    const bool tag_has_index = slot.tag >= zr::kLongKey && index_.shift > kOffsetBits;
    std::size_t at = (tag_has_index ? slot.tag << 1 : hash_of(key_of(slot))) >> index_.shift;
    while (slots_[at].value != 0) at = (at + 1) & (count - 1);
    slots_[at] = slot;
  }
}

void KeyMap::for_each_boxed(const std::function<void(KeyView, std::uint64_t&)>& visit) {
  Word key = 0;
  do {
    if (std::uint64_t& value = cells_[index_.box.index(key)]; value != 0) visit(KeyView(&key), value);
    key = ((key | index_.box.outside) + 1) & ~index_.box.outside;
  } while (key != 0);
}

void KeyMap::for_each(const std::function<void(KeyView, std::uint64_t&)>& visit) {
  for_each_boxed(visit);
  for (Slot& slot : slots_) {
    if (slot.value != 0 && (slot.tag & index_.box.outside) != 0) visit(key_of(slot), slot.value);
  }
}

}  // namespace zermelo
