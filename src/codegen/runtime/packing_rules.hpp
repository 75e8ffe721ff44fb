#pragma once

#include "codegen/runtime/alpha_beta.hpp"
#include "codegen/runtime/shapes.hpp"

// A packing game, as alpha_beta.hpp needs it. A player is sure of some moves, which the other cannot spoil, and can
// make at most some number. Those two settle most positions long before the end, and give the order of the others.
namespace zr {

template <class Board>
class PackingRules {
 public:
  using Places = typename Board::Places;
  using Zone = NoZone;
  static constexpr u32 kKeyWords = (Board::kPlaces + 1 + kSpareKeyBits + 63) / 64;
  static constexpr bool kIsScoring = false;
  static constexpr bool kTakesOrdering = false;
  static constexpr u64 kWorthATable = 0;
  static constexpr u64 kWorthTheMainTable = 0;
  static constexpr u64 kImageCost = ~u64{0};

  /// It has no place that no move needs, and is the least of its images.
  struct Position {
    Places free;
    u32 turn;
  };

  /// The probe gives the turn, and then the free places.
  Position start(void* /*data*/, const Probe& probe) {
    images_.prepare();
    uses_symmetry_ = probe.uses_symmetry;
    Places free;
    __builtin_memcpy(&free, probe.position + 1, sizeof free);
    return {free, static_cast<u32>(probe.position[0])};
  }

  ZR_INLINE static Words<kKeyWords> key(const Position& position) {
    auto made = bits_from<Words<kKeyWords>>(position.free, 0);
    made.at[Board::kPlaces / 64] |= u64{position.turn} << Board::kPlaces % 64;
    return made;
  }

  static ScoreRange bounds(const Position& position) {
    return position.turn == 0 ? prospects_of<0>(position.free).range() : prospects_of<other(0)>(position.free).range();
  }

  ZR_INLINE static u32 level(const Position& position, int /*depth*/) { return count_ones(position.free) % kLevels; }

  ZR_INLINE void expand(const Position& position, int /*depth*/, auto& moves) const {
    position.turn == 0 ? expand_for<0>(position.free, moves) : expand_for<other(0)>(position.free, moves);
  }

  ZR_INLINE static i64 order(const Position& /*position*/, const auto& move, u64 /*usual_work*/, u64& /*moves_made*/) {
    return move.order;
  }
  ZR_INLINE static void learn(const Position& /*position*/, u32 /*good*/, u32 /*bad*/, u64 /*work*/) {}
  static void for_each_image(const Position& /*position*/, Zone /*zone*/, auto /*visit*/) {}

 private:
  static constexpr u32 kMostShapesInlined = 4;

  static constexpr u32 other(u32 turn) { return Board::kIsPartizan ? 1 - turn : 0; }

  struct Moves {
    Places needed{};
    Places filled{};
    int count = 0;
  };

  struct Prospects {
    int safe[2];  // for the mover, and for the other
    int most[2];
    int open[2];
    Places needed;

    ZR_INLINE ScoreRange range() const {
      if (safe[1] >= most[0]) return {-kWonNow, 2 * most[0] - kWonNow};
      return {safe[0] > most[1] ? kWonNow - 2 * most[1] - 1 : 1 - kWonNow, kWonNow - 1};
    }
    ZR_INLINE int worth() const { return 16 * (safe[0] + most[0] - safe[1] - most[1]) + open[0] - open[1]; }
  };

  template <u32 kTurn>
  ZR_INLINE static Moves moves_of(const Places& free) {
    Moves found;
    Board::template for_each_shape<kTurn>([&]<class Shape>(Shape shape) ZR_INLINED {
      const Places firsts = open_moves(shape, free);
      found.needed |= Shape::Needs::spread(firsts);
      found.filled |= Shape::Fills::spread(firsts);
      found.count += static_cast<int>(count_ones(firsts));
      return false;
    });
    return found;
  }

  /// How many moves that do not overlap are found, by taking the first each time.
  template <u32 kTurn>
  ZR_INLINE static int packed_in(Places free) {
    int count = 0;
    Board::template for_each_shape<kTurn>([&]<class Shape>(Shape shape) ZR_INLINED {
      for (Places firsts; (firsts = open_moves(shape, free));) {
        firsts &= ~Shape::Later::spread(firsts);
        count += static_cast<int>(count_ones(firsts));
        free &= ~Shape::Cover::spread(firsts);
      }
      return false;
    });
    return count;
  }

  /// The size of a set of places of which every move uses one up.
  template <u32 kTurn>
  ZR_INLINE static int most_in(const Places& free) {
    Places hit{};
    Board::template for_each_shape<kTurn>([&]<class Shape>(Shape shape) ZR_INLINED {
      for (Places firsts = open_moves(shape, free); (firsts &= ~Shape::Core::any_in(hit));)
        hit |= Shape::Last::spread(firsts & ~Shape::Later::spread(firsts));
      return false;
    });
    return static_cast<int>(count_ones(hit));
  }

  /// A copy of it for each shape of move would take the compiler many seconds, where the shapes are many.
  template <u32 kTurn>
  ZR_INLINE static Prospects prospects_of(const Places& free) {
    if constexpr (Board::kShapes > kMostShapesInlined)
      return called_prospects_of<kTurn>(free);
    else
      return inlined_prospects_of<kTurn>(free);
  }

  template <u32 kTurn>
  [[gnu::noinline]] static Prospects called_prospects_of(const Places& free) {
    return inlined_prospects_of<kTurn>(free);
  }

  template <u32 kTurn>
  ZR_INLINE static Prospects inlined_prospects_of(const Places& free) {
    const Moves own = moves_of<kTurn>(free);
    const Moves theirs = moves_of<other(kTurn)>(free);
    return {{packed_in<kTurn>(free & ~theirs.filled), packed_in<other(kTurn)>(free & ~own.filled)},
            {most_in<kTurn>(free), most_in<other(kTurn)>(free)},
            {own.count, theirs.count},
            own.needed | theirs.needed};
  }

  ZR_INLINE Places least_image(Places free) const {
    if (Board::kSymmetries == 0 || !uses_symmetry_) return free;
    const auto images = images_.of(free);
    for (u32 i = 0; i < Board::kSymmetries; ++i) free = least_of(free, images.at[i]);
    return free;
  }

  template <u32 kTurn>
  ZR_INLINE void expand_for(const Places& free, auto& moves) const {
    Board::template for_each_shape<kTurn>([&]<class Shape>(Shape shape) ZR_INLINED {
      for (Places firsts = open_moves(shape, free); firsts;) {
        const u32 first = take_lowest(firsts);
        const Prospects next = prospects_of<other(kTurn)>(free & ~Shape::Fills::spread(only_bit<Places>(first)));
        const ScoreRange known = next.range();
        const bool is_open = known.lower < 0 && known.upper > 0;
        const Position after{is_open ? least_image(next.needed) : next.needed, other(kTurn)};
        if (moves.add(after, known, (Shape::kNumber * Board::kPlaces + first) % 1021,
                      Board::kIsPartizan ? -next.worth() : -next.open[0]))
          return true;
      }
      return false;
    });
  }

  Images<Board> images_;
  bool uses_symmetry_;
};

}  // namespace zr
