#pragma once

#include <vector>

#include "engines/solver.hpp"

// From values to moves.
namespace zermelo {

struct RatedMove {
  Move move;
  /// For the mover, counting this move: its distance is one more than the child's, and its margin includes its points.
  /// The Grundy value is the child's.
  Value value;
};

/// As in a RatedMove.
Value for_mover(Value child, std::int64_t points, bool again);
Value value_of_move(Solver& solver, const Move& move);
/// Solver::value or Solver::result.
using Rating = Value (Solver::*)(const Position&);
/// Every move, by part and then in the order of the rules.
std::vector<RatedMove> rated_moves(Solver& solver, const Position& position, Rating rating = &Solver::value);

/// The same, best first.
std::vector<RatedMove> ranked_moves(Solver& solver, const Position& position, Rating rating = &Solver::value);

/// Whether `a` is better for the mover: by margin, or by outcome and then distance.
bool is_better(const Value& a, const Value& b);

/// Whether a move keeps the outcome of the position whose value is `before`, or in a scoring game its margin.
bool keeps(const Value& move, const Value& before);

/// Visits every such move, as `for_each_move` does.
void for_each_move_that_keeps(Solver& solver, const Position& position,
                              const std::function<void(Move, const Edge&)>& visit);

/// What a list of optimal moves leaves out, besides moves with a worse result.
enum class Omitted : std::uint8_t { Nothing, SlowerWins, Unrated };

/// Up to `most` moves than which none is better; only one in a game that needs pruning.
std::vector<RatedMove> optimal_moves(Solver& solver, const Position& position, std::size_t most,
                                     Omitted* omitted = nullptr);

/// One move after which the outcome is still that of `before`, unless the game is over.
std::vector<RatedMove> move_that_keeps_outcome(Solver& solver, const Position& position, const Value& before);

struct Line {
  enum class End { GameOver, Repeats, CutShort };

  std::vector<RatedMove> moves;
  End end = End::GameOver;
};

constexpr std::size_t kLongestLineShown = 24;

/// Best play by both sides, for at most `most` moves. Parts in which nobody can move are left out as they arise.
Line best_line(Solver& solver, const Position& position, std::size_t most);

}  // namespace zermelo
