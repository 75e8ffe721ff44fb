#pragma once

#include "base/runtime/compact.hpp"
#include "codegen/runtime/tuned_order.hpp"

// Any game's rules, as alpha_beta.hpp needs them. A position is the bits of its key, padded with zeros to N words.
namespace zr {

template <u32 N>
struct FixedWriter : NumberWriter<FixedWriter<N>> {
  Words<N> key{};
  u64 used = 0;

  ZR_INLINE void put(u64 value, u32 bits) {
    const u64 index = used / 64;
    if (index < N) key.at[index] |= value << used % 64;
    if (index + 1 < N && used % 64 + bits > 64) key.at[index + 1] |= value >> (64 - used % 64);
    used += bits;
  }
  bool fits() const { return used <= 64 * N - kSpareKeyBits; }
  // The padding stands for high parts that are all zero.
  static bool is_long() { return false; }
  static void lengthen() {}
};

ZR_INLINE i64 sum_of_cells(i64 cell) { return cell; }
template <class S>
ZR_INLINE i64 sum_of_cells(const S& cells) {
  if constexpr (requires { i64{cells[0]}; }) return total(cells, 0);
  i64 sum = 0;
  for (i64 i = 0; i < cells.size(); ++i) sum += sum_of_cells(cells[i]);
  return sum;
}

/// `Game` is as in expand.hpp. It also has `points_left`, which bounds a margin, and `kSymmetries`.
template <class Game, u32 N>
class PackedRules {
 public:
  using Position = Words<N>;
  using Zone = NoZone;
  static constexpr u32 kKeyWords = N;
  static constexpr bool kIsScoring = Game::kIsScoring;
  static constexpr bool kTakesOrdering = true;
  static constexpr u64 kWorthATable = 0;
  static constexpr u64 kWorthTheMainTable = 0;
  static constexpr u64 kImageCost = Game::kSymmetries == 0 ? ~u64{0} : 64 * Game::kSymmetries;

  Position start(void* data, const Probe& probe) {
    g_ = static_cast<typename Game::Data*>(data);
    order_.start(probe);
    Position position;
    __builtin_memcpy(&position, probe.position, sizeof position);
    return position;
  }

  ZR_INLINE static Position key(const Position& position) { return position; }

  ScoreRange bounds(const Position& position) {
    return open(position, [&](const auto&... state) { return known(*g_, state...); });
  }

  ZR_INLINE u32 level(const Position& position, int depth) {
    i64 level = depth;
    if constexpr (Game::kHasPointsLeft)
      level = open(position, [&](const auto&... state) ZR_INLINED { return Game::points_left(*g_, state...); });
    return static_cast<u32>(static_cast<u64>(level) % kLevels);
  }

  template <class Moves>
  ZR_INLINE void expand(const Position& position, int /*depth*/, Moves& moves) {
    open(position, [&](const auto&... state) ZR_INLINED {
      Collector<Moves> visit{*g_, moves};
      Game::for_each_move(*g_, visit, state...);
      moves.search.count_moves(visit.tries / kTriesForAMove);
      if (!visit.has_move) moves.note(score_of(Game::stuck(*g_, state...)));
      return 0;
    });
  }

  ZR_INLINE i64 order(const Position& position, const auto& move, u64 usual_work, u64& moves_made) {
    return order_.of<Game::kIsPartizan>(
        move, turn_of(position), count_ones(position ^ move.after), usual_work, [&](bool passes, bool looks_for_wins) {
          return survey(move.after ^ Position{passes ? 1U : 0U}, looks_for_wins, moves_made);
        });
  }

  ZR_INLINE void learn(const Position& position, u32 good, u32 bad, u64 work) {
    order_.learn(turn_of(position), good, bad, work);
  }

  void for_each_image(const Position& position, Zone /*zone*/, auto visit) {
    constexpr u32 kMostImages = 16;
    Position images[kMostImages] = {position};
    u32 count = 1;
    for (u32 done = 0; done < count; ++done) {
      for (u32 symmetry = 0; symmetry < Game::kSymmetries && count < kMostImages; ++symmetry) {
        Image image{*g_};
        open(images[done], [&](const auto&... state) { return Game::apply_symmetry(*g_, image, symmetry, state...); });
        bool is_new = image.is_made;
        for (u32 i = 0; i < count; ++i) is_new = is_new && !(images[i] == image.key);
        if (is_new) visit(images[count++] = image.key, Zone{});
      }
    }
  }

 private:
  using Data = typename Game::Data;
  static constexpr u64 kTriesForAMove = 8;

  template <class Moves>
  struct Collector {
    Data& g;
    Moves& moves;
    u32 tries = 0;
    i64 preference = 0;
    bool has_move = false;

    ZR_INLINE void attempt() { ++tries; }
    ZR_INLINE void prefer(i64 value) { preference = clamped(value, TunedOrder::kMostPreference); }
    ZR_INLINE bool move(i64 points, i64 again, const auto&... state) {
      has_move = true;
      const FixedWriter<N> writer = Game::pack(g, state...);
      if (ZR_RARELY(!writer.fits())) return moves.give_up(Probe::Status::KeyTooLong), true;
      const bool has_stopped =
          moves.add(writer.key, known(g, state...), tries % kMoveNumbers, preference, points, again != 0);
      preference = 0;
      return has_stopped;
    }
  };

  struct Image {
    Data& g;
    Position key{};
    bool is_made = false;

    void attempt() {}
    bool move(i64 /*points*/, i64 /*again*/, const auto&... state) {
      const FixedWriter<N> writer = Game::pack(g, state...);
      key = writer.key;
      return is_made = writer.fits();
    }
  };

  struct Surveyor : Survey {
    Data& g;
    bool looks_for_wins;
    u64 tries = 0;

    ZR_INLINE void attempt() { ++tries; }
    ZR_INLINE void prefer(i64 /*value*/) {}
    ZR_INLINE bool move(i64 points, i64 again, const auto&... state) {
      if constexpr (kIsScoring) {
        best = larger(best, clamped(points, kLargestMargin));
      } else if (i64 result = 0; looks_for_wins && Game::is_over(g, result, state...)) {
        best += result == (again != 0 ? 1 : -1) ? 1 : 0;
      }
      return ++count >= kMoveNumbers;
    }
  };

  ZR_INLINE static u32 turn_of(const Position& position) { return Game::kIsPartizan ? position.at[0] & 1 : 0; }
  ZR_INLINE static int score_of(i64 result) { return zr::score_of<kIsScoring>(result); }

  ZR_INLINE static ScoreRange known(Data& g, const auto&... state) {
    if (i64 result = 0; Game::is_over(g, result, state...)) return {score_of(result), score_of(result)};
    if constexpr (Game::kHasPointsLeft) {
      const int most = score_of(Game::points_left(g, state...));
      return {-most, most};
    }
    if constexpr (kIsScoring) return {-4 * kWonNow, 4 * kWonNow};
    if constexpr (Game::kHasStuckIf) return {};
    const int stuck = score_of(Game::stuck(g, state...));
    return {stuck < 0 ? stuck : 1 - kWonNow, stuck > 0 ? stuck : kWonNow - 1};
  }

  ZR_INLINE auto open(const Position& position, auto then) {
    u64 key[N + 1 + Game::kPaddingWords] = {kLongKey + N};
#pragma GCC unroll 4
    for (u32 i = 0; i < N; ++i) key[i + 1] = position.at[i];
    return Game::unpack(*g_, key, then);
  }

  [[gnu::noinline]] Survey survey(const Position& position, bool looks_for_wins, u64& moves_made) {
    Surveyor visit{{}, *g_, looks_for_wins};
    open(position, [&](const auto&... state) ZR_INLINED {
      i64 result = 0;
      return Game::is_over(*g_, result, state...) || Game::for_each_move(*g_, visit, state...);
    });
    moves_made += visit.count / 2 + visit.tries / kTriesForAMove + 1;
    return visit;
  }

  Data* g_;
  TunedOrder order_;
};

}  // namespace zr
