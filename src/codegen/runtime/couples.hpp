#pragma once

#include "codegen/runtime/shapes.hpp"

// The Grundy value of an impartial packing game, after Lemoine and Viennot. A part has the value n just when the couple
// of that part and a Nim heap of n is lost, and a search for a loss can stop at the first good move, where a mex needs
// them all. Of the parts that a move leaves, all but the largest get their values, which go into the heap.
namespace zr {

/// What is known of a part's Grundy value.
struct Nimbers {
  static constexpr int kMost = 24;

  u32 ruled_out = 0;  // a bit for each
  int value = -1;

  ZR_INLINE u32 packed() const { return ruled_out << 8 | static_cast<u32>(value + 1); }
  ZR_INLINE static Nimbers unpacked(u32 bits) { return {bits >> 8, static_cast<int>(bits & 0xff) - 1}; }
  ZR_INLINE void narrow(const Nimbers& other) {
    ruled_out |= other.ruled_out;
    if (other.value >= 0) value = other.value;
  }
  ZR_INLINE bool decides(int nimber) const { return value >= 0 || (u64{ruled_out} >> nimber & 1) != 0; }
};

template <class Board>
class Couples {
 public:
  using Places = typename Board::Places;
  static constexpr u32 kKeyWords = (Board::kPlacesOfAPart + kSpareKeyBits + 63) / 64;
  using Table = BoundsTable<kKeyWords, NoZone, Nimbers>;

  /// The probe gives a word, and then the free places. Its bound is the value, or whether the value is its goal.
  static void test(void* /*data*/, Probe& probe) {
    Couples& self = *static_cast<Couples*>(probe.memory);
    self.probe_ = &probe;
    self.table_ = Table(probe);
    self.images_.prepare();
    probe.status = Probe::Status::Decided;
    Places free;
    __builtin_memcpy(&free, probe.position + 1, sizeof free);
    Couple whole = self.couple_of(free, probe.goal == kAnyNimber ? 0 : probe.goal, self.stack_);
    if (probe.goal == kAnyNimber) {
      probe.bound = whole.nimber ^ (whole.part ? self.value_of(whole.part, self.stack_) : 0);
    } else {
      probe.bound = (whole.part ? self.is_lost(whole, self.stack_) : whole.nimber == 0) ? 1 : 0;
    }
    self.report();
  }

 private:
  static constexpr u32 kMostCouples = 1 << 16;
  static constexpr u64 kPollEvery = 256;
  static constexpr u32 kSmallPart = 12;
  static constexpr u32 kSmallPartBits = 13;
  static constexpr u32 kWorthSharing = 20;  // places

  struct Couple {
    Places part;  // in its least image; or none
    u64 hash;
    int nimber;
    int cost;
  };

  ZR_INLINE static Words<kKeyWords> key(const Places& part) { return bits_from<Words<kKeyWords>>(part, 0); }
  ZR_INLINE bool has_stopped() const { return probe_->status != Probe::Status::Decided; }

  ZR_INLINE static Places needed_in(const Places& free) {
    Places needed{};
    Board::template for_each_shape<0>([&]<class Shape>(Shape shape) ZR_INLINED {
      needed |= Shape::Needs::spread(open_moves(shape, free));
      return false;
    });
    return needed;
  }

  ZR_INLINE static int count_moves(const Places& free) {
    u32 count = 0;
    Board::template for_each_shape<0>([&](auto shape)
                                          ZR_INLINED { return count += count_ones(open_moves(shape, free)), false; });
    return static_cast<int>(count);
  }

  /// The places that moves join to the first.
  ZR_INLINE static Places first_part_of(const Places& free) {
    Places rest = free;
    Places part = only_bit<Places>(take_lowest(rest));
    for (Places before{}; !(before == part);) {
      before = part;
      Board::template for_each_shape<0>([&]<class Shape>(Shape shape) ZR_INLINED {
        part |= Shape::Cover::spread(open_moves(shape, free) & Shape::Cover::any_in(part)) & free;
        return false;
      });
    }
    return part;
  }

  struct Cornered {
    Places part;
    u32 spare_rows;
    u32 spare_columns;
  };

  ZR_INLINE static u32 lowest_of(Places places) { return take_lowest(places); }
  ZR_INLINE static u32 highest_of(u64 places) { return bit_width(places) - 1; }
  template <u32 N>
  ZR_INLINE static u32 highest_of(const Words<N>& places) {
    u32 i = N - 1;
    while (places.at[i] == 0) --i;
    return 64 * i + highest_of(places.at[i]);
  }

  ZR_INLINE static Cornered cornered(Places part) {
    if constexpr (Board::kStride == 0) {
      return {part, 0, 0};
    } else {
      constexpr u32 kRows = Board::kPlaces / Board::kStride;
      part = part >> lowest_of(part) / Board::kStride * Board::kStride;
      Places columns = part;
#pragma GCC unroll 8
      for (u32 rows = 1; rows < kRows; rows *= 2) columns |= columns >> rows * Board::kStride;
      columns &= spaced_ones<Places>(Board::kStride, 1);
      const u32 left = lowest_of(columns);
      return {part >> left, kRows - 1 - highest_of(part) / Board::kStride,
              Board::kStride - 1 - highest_of(columns) + left};
    }
  }

  /// An image lies as far from the corner as the part did from the sides that changed places.
  ZR_INLINE Places least_image(const Cornered& part) const {
    Places least = part.part;
    if (!probe_->uses_symmetry && Board::kStride == 0) return least;
    const auto images = images_.of(part.part);
#pragma GCC unroll 8
    for (u32 i = 0; i < Board::kSymmetries; ++i) {
      const u32 way = Board::kStride == 0 ? 0 : Board::kWays[i];
      const u32 rows = (way & 4) != 0 ? part.spare_columns : part.spare_rows;
      const u32 columns = (way & 4) != 0 ? part.spare_rows : part.spare_columns;
      least = least_of(least, images.at[i] >> ((way >> 1 & 1) * rows * Board::kStride + (way & 1) * columns));
    }
    return least;
  }

  ZR_INLINE int value_of_lesser(const Places& part, Couple* free) {
    const Cornered moved = cornered(part);
    if (count_ones(part) > kSmallPart) return value_of(least_image(moved), free);
    auto& known = small_parts_[hash_of(bits_from<Words<sizeof(Places) / 8>>(moved.part, 0)) >> (64 - kSmallPartBits)];
    if (known.part == moved.part) return known.value;
    const int value = value_of(least_image(moved), free);
    if (!has_stopped()) known = {moved.part, value};
    return value;
  }

  ZR_INLINE Couple couple_of(Places free, int nimber, Couple* spare) {
    Places largest{};
    for (free = needed_in(free); free;) {
      Places part = first_part_of(free);
      free = free ^ part;
      if (count_ones(part) > count_ones(largest)) {
        const Places lesser = largest;
        largest = part;
        part = lesser;
      }
      if (part) nimber ^= value_of_lesser(part, spare);
    }
    if (largest && count_ones(largest) <= kSmallPart / 2) return {{}, 0, nimber ^ value_of_lesser(largest, spare), 0};
    if (!largest) return {{}, 0, nimber, 0};
    largest = least_image(cornered(largest));
    return {largest, hash_of(key(largest)), nimber, 0};
  }

  [[gnu::noinline]] int value_of(const Places& part, Couple* free) {
    const u64 hash = hash_of(key(part));
    if (const int known = table_.find(key(part), hash).range.value; known >= 0) return known;
    int nimber = 0;
    while (!is_lost({part, hash, nimber, 0}, free) && !has_stopped()) ++nimber;
    return has_stopped() ? 0 : nimber;
  }

  bool is_lost(const Couple couple, Couple* free) {
    if (ZR_RARELY(couple.nimber >= Nimbers::kMost || free + Board::kMostMoves > stack_ + kMostCouples))
      probe_->status = Probe::Status::Unfit;
    if (has_stopped()) return false;
    const Nimbers known = table_.find(key(couple.part), couple.hash).range;
    if (known.decides(couple.nimber)) return known.value == couple.nimber;
    // A value is no more than the length of a game.
    if (couple.nimber > static_cast<int>(count_ones(couple.part) / Board::kFewestFilled)) return false;
    const u64 before = positions_++;
    if (ZR_RARELY(before - reported_ >= kPollEvery) && report()) probe_->status = Probe::Status::Stopped;
    u64* const mark = probe_->busy != nullptr && count_ones(couple.part) >= kWorthSharing
                          ? &probe_->busy[couple.hash % kBusyMarks]
                          : nullptr;
    if (mark != nullptr) __atomic_store_n(mark, couple.hash, __ATOMIC_RELAXED);
    const bool is_won = has_a_lost_option(couple, free);
    if (mark != nullptr) __atomic_store_n(mark, 0, __ATOMIC_RELAXED);
    if (has_stopped()) return false;
    const Nimbers found = is_won ? Nimbers{1U << couple.nimber, -1} : Nimbers{0, couple.nimber};
    new_entries_ += table_.add(key(couple.part), couple.hash, {found}, positions_ - before);
    return !is_won;
  }

  ZR_INLINE bool has_a_lost_option(const Couple& couple, Couple* const first) {
    Couple* end = first;
    const bool is_won = Board::template for_each_shape<0>([&]<class Shape>(Shape shape) ZR_INLINED {
      for (Places firsts = open_moves(shape, couple.part); firsts; ++moves_made_) {
        const Places rest = couple.part & ~Shape::Fills::spread(only_bit<Places>(take_lowest(firsts)));
        const Couple next = couple_of(rest, couple.nimber, end);
        if (!next.part && next.nimber == 0) return true;
        if (next.part) table_.prefetch((*end++ = next).hash);
      }
      return false;
    });
    if (is_won) return true;
    Couple* kept = first;
    for (const Couple* next = first; next != end; ++next) {
      const Nimbers known = table_.find(key(next->part), next->hash).range;
      if (known.value == next->nimber) return true;
      if (known.decides(next->nimber)) continue;
      *kept = *next;
      kept->cost = count_moves(kept->part) + 2 * static_cast<int>(count_ones(kept->part)) + 2 * kept->nimber;
      ++kept;
    }
    for (int less = 0; less < couple.nimber; ++less) {
      if (is_lost({couple.part, couple.hash, less, 0}, kept)) return true;
    }
    return has_a_lost_one(first, kept);
  }

  /// The cheapest first, but for those that another thread is searching.
  ZR_INLINE bool has_a_lost_one(Couple* const first, Couple* const end) {
    constexpr int kPutOff = 1 << 20;
    for (Couple* next = first; next != end && !has_stopped();) {
      Couple* chosen = next;
      for (Couple* other = next + 1; other != end; ++other) chosen = other->cost < chosen->cost ? other : chosen;
      if (probe_->busy != nullptr && next != first && chosen->cost < kPutOff &&
          __atomic_load_n(&probe_->busy[chosen->hash % kBusyMarks], __ATOMIC_RELAXED) == chosen->hash) {
        chosen->cost += kPutOff;
        continue;
      }
      const Couple couple = *chosen;
      *chosen = *next++;
      if (is_lost(couple, end)) return true;
    }
    return false;
  }

  bool report() {
    const bool must_stop = probe_->poll(*probe_, positions_ - reported_, moves_made_, new_entries_);
    reported_ = positions_;
    moves_made_ = new_entries_ = 0;
    return must_stop;
  }

  Probe* probe_;
  Table table_;
  u64 positions_;
  u64 reported_;
  u64 moves_made_;
  u64 new_entries_;
  Images<Board> images_;
  struct {
    Places part;
    int value;
  } small_parts_[1 << kSmallPartBits];
  Couple stack_[kMostCouples];
};

template <class Board>
constexpr SearchModule couples_module(void* (*create)(const Setup*, const i64*)) {
  using Table = typename Couples<Board>::Table;
  return {{create},
          Couples<Board>::test,
          nullptr,
          Table::spread,
          Table::collect,
          Table::restore,
          Table::kRecordWords,
          sizeof(typename Table::Bucket),
          Table::kWays,
          sizeof(Couples<Board>),
          false};
}

}  // namespace zr
