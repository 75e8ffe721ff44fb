#pragma once

#include "engines/plan.hpp"
#include "engines/search/general_search.hpp"

namespace zermelo {

/// Finds one position's value without solving all those under it, by asking again and again whether its score reaches
/// some goal. The general search answers until it has done enough work to pay for compiling the kernel.
class AlphaBeta {
 public:
  using Unfit = GeneralSearch::Unfit;

  /// `game` applies no symmetry, which would hide that two moves are alike. `symmetric` does, if there is any.
  AlphaBeta(Game& game, SymmetricGame* symmetric, Meter& meter, Budget& budget)
      : game_(game),
        general_(game, symmetric, meter, budget),
        meter_(meter),
        budget_(budget),
        is_scoring_(game.traits().scoring) {}

  /// Hands over to `kernel` once the general search has made this many more moves.
  void use_kernel(SearchKernel& kernel, std::uint64_t patience);

  Value solve(KeyView key, Request request);
  /// The same if the game ends within some number of moves, which it raises until the meter is spent. Cycles do no
  /// harm.
  std::optional<Value> solve_if_near(KeyView key);
  /// Whether a move is as good as `value`, that of the position it is made from.
  bool attains(KeyView child, std::int64_t points, bool again, const Value& value);
  /// What `solve` has proved of this position, if it was the last that it was given.
  Bounds proved(KeyView key) const;

  /// Whether pruning is likely to beat solving everything: the game is short and wide, and it seldom comes back to a
  /// position.
  bool is_promising(KeyView key);
  bool has_turned_to_kernel() const { return patience_ == 0; }
  bool is_thriving_in_kernel() const { return kernel_ != nullptr && kernel_->is_thriving(); }

 private:
  Score score_of(const Value& value) const;
  Value value_of(Score score, Request request) const;
  /// A lower bound that reaches `goal`, or an upper one below it.
  Score test(KeyView key, Score goal);
  std::vector<Key> random_line(KeyView start);
  void check_kernel(KeyView start);
  /// Narrows `proved_` by a test of `root_`.
  bool reaches(Score goal);
  void settle_margin();
  void settle_distance();

  Game& game_;
  GeneralSearch general_;
  Meter& meter_;
  Budget& budget_;
  bool is_scoring_;
  SearchKernel* kernel_ = nullptr;
  std::uint64_t patience_ = UINT64_MAX;
  bool has_checked_kernel_ = false;
  Key root_;
  Bounds proved_;
};

}  // namespace zermelo
