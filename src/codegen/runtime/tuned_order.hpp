#pragma once

#include "codegen/runtime/alpha_beta.hpp"

// The order in which the moves of any game are searched, by the weights of an Ordering.
namespace zr {

constexpr u32 kMoveNumbers = 1021;  // a prime below 2 ** kMoveBits

ZR_INLINE i64 clamped(i64 value, i64 most) { return value > most ? most : value < -most ? -most : value; }

/// What a look at one position's moves shows.
struct Survey {
  i64 count = 0;
  i64 best = 0;  // the most points, or the number of moves that win at once
};

class TunedOrder {
 public:
  static constexpr i64 kMostPreference = 1 << 19;

  void start(const Probe& probe) { ordering_ = probe.ordering; }

  /// `survey(passes, looks_for_wins)` looks at the position after the move, or after the move and a pass.
  template <bool kIsPartizan>
  ZR_INLINE i64 of(const auto& move, u32 turn, u32 changes, u64 usual_work, auto survey) const {
    const auto weight = [&](Ordering::Feature feature) { return i64{ordering_.weights[feature]}; };
    i64 sum = weight(Ordering::kPoints) * move.points + weight(Ordering::kAgain) * move.again +
              weight(Ordering::kNumber) * move.number + weight(Ordering::kChanges) * changes;
    if (usual_work >= kWorthSurveying && (weight(Ordering::kReplies) | weight(Ordering::kBestReply)) != 0) {
      const Survey replies = survey(false, weight(Ordering::kBestReply) != 0);
      sum += (move.again ? 1 : -1) *
             (weight(Ordering::kReplies) * replies.count + weight(Ordering::kBestReply) * replies.best);
    }
    if (kIsPartizan && usual_work >= kWorthSurveying &&
        (weight(Ordering::kThreats) | weight(Ordering::kFreedom)) != 0 && !move.again) {
      const Survey own = survey(true, weight(Ordering::kThreats) != 0);
      sum += weight(Ordering::kThreats) * own.best + weight(Ordering::kFreedom) * own.count;
    }
    const i64 history = weight(Ordering::kHistory) * history_[turn][move.number];
    return move.order * (i64{1} << 42) +
           clamped(sum * kPrecision + history / (kHistoryRange / 32 / kPrecision), i64{1} << 40);
  }

  ZR_INLINE void learn(u32 turn, u32 good, u32 bad, u64 work) {
    auto& history = history_[turn];
    const i64 step = bit_width(work) + 1;
    history[good] += (kHistoryRange / 2 - history[good]) * step / kHistoryInertia;
    history[bad] -= (kHistoryRange / 2 + history[bad]) * step / kHistoryInertia;
  }

  /// Whether a move has far more often reached the goal than fallen short, as one to a corner does in Othello.
  bool is_strong(u32 turn, u32 number) const { return history_[turn][number] > kHistoryRange / 4; }

 private:
  static constexpr i64 kHistoryRange = 1 << 24;
  static constexpr i64 kHistoryInertia = 4096;
  static constexpr i64 kPrecision = 256;
  static constexpr u64 kWorthSurveying = 4;

  Ordering ordering_;
  i64 history_[2][kMoveNumbers];
};

/// A margin that is clamped is too large for the search, which then gives up.
template <bool kIsScoring>
ZR_INLINE int score_of(i64 result) {
  return static_cast<int>(kIsScoring ? clamped(result, 4 * kWonNow) : result * kWonNow);
}

}  // namespace zr
