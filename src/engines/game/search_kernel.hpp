#pragma once

#include <optional>

#include "engines/game/meter.hpp"
#include "ir/keys/key.hpp"

namespace zermelo {

/// A value as alpha-beta sees it: a margin, or for an outcome 0 or plus or minus (kWin - distance).
using Score = std::int32_t;
constexpr Score kWin = 1 << 26;

struct Bounds {
  Score lower = -kWin;
  Score upper = kWin;
};

/// Alpha-beta compiled together with one game's rules, on all threads. Each position that it is given has a move. It is
/// a single part, or if the game splits, a key of SumGame.
class SearchKernel {
 public:
  virtual ~SearchKernel() = default;

  /// A lower bound on the score that reaches `goal`, or an upper one below it. Nothing if the general search must find
  /// it: the rules fault, or the game outgrows the kernel. What it has proved when the meter is spent, it keeps.
  virtual std::optional<Score> test(KeyView key, Score goal, Meter& meter) = 0;
  /// What the rules show with no search.
  virtual Bounds bounds(KeyView key) = 0;
  /// Whether this is a large position of a placement game or a packing game, whose kernels are far quicker than any
  /// other engine.
  virtual bool is_for_a_specialist(KeyView key) = 0;
  /// In such an impartial game: the Grundy value, or unless `is_exact`, any other that has the same outcome. Nothing if
  /// the game outgrows the kernel.
  virtual std::optional<std::int64_t> grundy(KeyView key, bool is_exact, Meter& meter) = 0;
  /// Whether it is at work, and seldom searches a position twice.
  virtual bool is_thriving() const = 0;
  /// Gives the memory back.
  virtual void forget() = 0;
};

}  // namespace zermelo
