#pragma once

#include <array>

#include "engines/exhaustive_choice.hpp"
#include "engines/vastness.hpp"

namespace zermelo {

/// Shares the work on a question among the methods that may answer it, since which is quickest cannot be told
/// beforehand. It counts work and not time, so a busy machine changes nothing. The table is in scheduler.cpp.
class Scheduler {
 public:
  explicit Scheduler(SolvedValues& values);

  Value solve(const Position& position, Request request);
  /// Just one value, of a kind that the game has.
  std::int64_t solve(const Position& position, Query query);
  /// Nothing if play can go round a cycle.
  std::optional<std::int64_t> grundy(const Position& position);
  /// Whether the last answer came from a search that prunes.
  bool is_pruning() const { return plan_.winner == Method::AlphaBeta || plan_.winner == Method::ShortSearch; }
  bool is_by_couples() const { return plan_.winner == Method::Couples && plan_.tries_couples; }
  /// What alpha-beta has proved of the position, if it was the last that was searched.
  Bounds proved(const Position& position) const;

 private:
  struct Question {
    const Position& position;
    Request request;
  };
  /// A method's claim on the work. Its clock reads `start + work * cost`, and the earliest clock has the next turn.
  struct Claim {
    std::uint64_t start = 0;
    std::uint64_t cost = 1;
    std::uint64_t most = UINT64_MAX;  // the work at which it gives up
  };
  struct Row {
    Method method;
    const char* name;
    /// Nothing if it does not apply.
    std::optional<Claim> (Scheduler::*claim)(const Question&);
    /// Throws Meter::Spent when its share is used, and keeps what it has solved. Nothing if it has to drop out.
    std::optional<Value> (Scheduler::*run)(const Question&);
  };
  struct Turn {
    const Row* row;
    std::uint64_t share;
  };
  static const std::array<Row, kMethodCount> kRows;

  /// Runs `work` until it gives an answer. It gets the most that it may spend before it returns.
  template <class Work>
  auto while_watched(const Position& position, Work work);
  const Vastness& vastness_of(const Position& position);
  Turn next_turn(const Question& question);
  std::optional<Value> take(const Turn& turn, const Question& question);
  void note_winner(const Row& row);
  void give_up_exhaustive();

  std::optional<Claim> claim_theory(const Question& question);
  std::optional<Claim> claim_couples(const Question& question);
  std::optional<Claim> claim_exhaustive(const Question& question);
  std::optional<Claim> claim_alpha_beta(const Question& question);
  std::optional<Claim> claim_short_search(const Question& question);
  std::optional<Claim> claim_last_resort(const Question& question);

  std::optional<Value> run_theory(const Question& question);
  std::optional<Value> run_couples(const Question& question);
  std::optional<Value> run_exhaustive(const Question& question);
  std::optional<Value> run_alpha_beta(const Question& question);
  std::optional<Value> run_short_search(const Question& question);
  std::optional<Value> run_last_resort(const Question& question);

  std::uint64_t& work(Method method) { return work_[static_cast<std::size_t>(method)]; }
  std::uint64_t first_share() const { return values_.options().first_share; }
  bool needs_theory(const Question& question);
  bool may_prune(const Question& question);
  bool may_find_grundy();
  bool wants_grundy(const Question& question);
  bool is_pruning_likelier(const Question& question);
  bool is_for_a_specialist(const Position& position);
  bool is_for_couples(const Position& position);
  bool is_specialised() const { return values_.kernels() != nullptr && values_.kernels()->is_specialised(); }

  SolvedValues& values_;
  Plan plan_;
  ExhaustiveChoice exhaustive_;
  std::array<std::uint64_t, kMethodCount> work_{};  // since the last answer whose work will serve the next question
  std::pair<Position, Bounds> unfinished_;
  std::optional<Vastness> vastness_;  // of the question at hand
};

}  // namespace zermelo
