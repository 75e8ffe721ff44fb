#pragma once

#include "engines/game/symmetric_game.hpp"
#include "engines/search/history_heuristic.hpp"
#include "engines/search/metered_game.hpp"
#include "engines/search/transposition_table.hpp"
#include "language/value.hpp"

namespace zermelo {

/// Null-window alpha-beta over the `Game` interface, on one thread. Every bound that it keeps has a finite proof, so a
/// cycle cannot make it wrong, only endless.
class GeneralSearch {
 public:
  /// Play goes too deep, most likely round a cycle; or a margin is too large.
  struct Unfit {};
  static constexpr Score kDeepest = 2000;

  GeneralSearch(Game& game, SymmetricGame* symmetric, Meter& meter, Budget& budget);

  ~GeneralSearch() { budget_.explain("alpha-beta search", visits_); }

  static Score narrowed(std::int64_t score);
  /// Nothing if there is a move.
  std::optional<Score> final_score(KeyView key);
  /// Of a position that has a move: a lower bound that reaches `threshold`, or an upper one below it. Nothing if that
  /// takes more moves than `patience`, from which it takes those that it makes.
  std::optional<Score> test(KeyView key, Score threshold, std::uint64_t& patience);
  /// A move is worth `threshold` if the child's score reaches this, for the same mover; or falls short of it, for the
  /// other.
  Score child_goal(Score points, bool again, Score threshold) const;

  const HistoryHeuristic::PlayoutStatistics& playouts(KeyView key);
  /// Whether it seldom searches a position twice.
  bool is_thriving() const { return searched_ < 4 * table_.size() + 10'000; }

 private:
  struct OutOfPatience {};

  /// A move, and the position that it leads to.
  struct Step {
    std::size_t key;        // in `keys_`
    std::size_t canonical;  // there too
    std::size_t node;       // in `moves_`
    Score points;
    bool again;
    HistoryHeuristic::Kind kind;
    Bounds bounds;
    std::int64_t order;
  };

  Score worth(const Step& step, Score child) const;
  /// The least and the most that a step is known to be worth.
  Bounds worth(const Step& step) const;
  Score ended(std::size_t node) const;

  Step root(KeyView key);
  Score test(const Step& position, Score threshold, unsigned depth);
  Score test_moves(const Step& position, Score threshold, unsigned depth);
  Score try_step(const Step& step, Score threshold, unsigned depth);
  void add_steps(const Step& position);
  void gather_keys(std::size_t first);
  void look_ahead(std::size_t first);
  void look_up(std::size_t first);
  bool sift(std::size_t first, Score threshold, Score& best);
  std::int64_t promise(const Step& step) const;

  Game& unmetered_;
  MeteredGame game_;
  SymmetricGame* symmetric_;
  Budget& budget_;
  Traits traits_;
  TranspositionTable table_;
  Expansion moves_;
  Buffer<Word> keys_;
  Buffer<Word> scratch_;
  Buffer<Step> steps_;
  HistoryHeuristic history_;
  std::optional<HistoryHeuristic::PlayoutStatistics> playouts_;
  bool counts_replies_;
  std::uint64_t searched_ = 0;  // visits that went deeper
  std::uint64_t visits_ = 0;
  std::uint64_t* patience_ = nullptr;
};

}  // namespace zermelo
