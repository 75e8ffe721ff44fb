#pragma once

#include "engines/scheduler.hpp"

namespace zermelo {

/// What is known of a position whose search has not ended.
struct Proved {
  std::vector<Outcome> outcomes;  // that are still possible
  bool is_scoring = false;
  std::optional<std::int64_t> least_margin = {};
  std::optional<std::int64_t> greatest_margin = {};
};

/// Answers questions about one game's positions. It refuses those that have no answer, and leaves the rest to
/// the Scheduler, which works on the SolvedValues.
class Solver {
 public:
  Solver(Ruleset& rules, SolverOptions options, Budget& budget, std::unique_ptr<Kernels> kernels = {});

  Ruleset& rules() const { return values_.rules(); }
  Budget& budget() const { return values_.budget(); }
  SolvedValues& solved() { return values_; }

  /// The outcome, and whichever other values come with it.
  Value value(const Position& position);
  /// The outcome, with the margin in a scoring game. That may take much less work.
  Value result(const Position& position);
  /// Just the outcome. That may take less still.
  Value outcome(const Position& position);
  /// What the last search of this position had proved when a limit ended it.
  Proved proved(const Position& position);
  /// One value; an outcome as -1, 0 or 1. If the position has none of that kind, the error says why.
  std::int64_t ask(Query query, const Position& position);
  std::int64_t ask(Query query, KeyView key);
  /// In `calculator()`. `ask` gives it too, as a number.
  cgt::Form form(const Position& position);
  cgt::Calculator& calculator() { return values_.theories().calculator(); }
  cgt::Genus genus(const Position& position);
  cgt::MisereValue misere_value(const Position& position, bool is_whole);
  cgt::SmithValue smith(const Position& position);
  /// Whether a move may keep this value and yet bring the end no nearer. If so, one after which `progress` is least
  /// does.
  bool needs_progress(const Value& value);
  std::vector<std::uint64_t> progress(const Position& position);
  /// Over the positions that can be reached from `root`, or over all of a finite game's.
  Totals totals(const Position& root, bool all);

  /// Whether the game has proved too large to solve without pruning.
  bool is_pruning() const { return scheduler_.is_pruning() || scheduler_.is_by_couples(); }
  /// While it is: whether a move is as good as the value of the position it is made from, which is cheaper to find than
  /// its own value. Nothing if pruning cannot tell. Throws Meter::Spent if `work` is not enough.
  std::optional<bool> attains(const Position& after, std::int64_t points, bool again, const Value& before,
                              std::uint64_t work);

  /// Gives back the memory of a search that was given up.
  void forget() {
    values_.forget_exhaustive();
    values_.forget_alpha_beta();
    values_.theories().forget();
  }

  /// Refuses a sum in a game that has none.
  void check_sum(const Position& position) const;
  /// Refuses a kind of value that the game lacks.
  void check_askable(Query query) const;

 private:
  void prepare(Query query, const Position& position);

  SolvedValues values_;
  Scheduler scheduler_;
  Position asked_;
};

}  // namespace zermelo
