#pragma once

#include "engines/game/game.hpp"

namespace zermelo {

/// The history heuristic of move ordering (Schaeffer): a score for each kind of move, raised when such a move causes a
/// cut-off. Random playouts give the first scores.
class HistoryHeuristic {
 public:
  using Kind = std::uint16_t;

  HistoryHeuristic() : scores_(1 << 16) {}

  /// Two moves are alike if they change the same bits, or else if they come at the same place in their lists.
  static Kind kind_of(Word parent, Word child, std::size_t place) {
    return static_cast<Kind>(mix((parent | child) < zr::kLongKey ? parent ^ child : place) >> 48);
  }

  std::int32_t score(Kind kind) const { return scores_[kind]; }
  /// `better` decided a position on which `work` was first spent in vain on `worse`.
  void prefer(Kind better, Kind worse, std::uint64_t work);

  /// What random games show of the whole game.
  struct PlayoutStatistics {
    double length = 0;
    unsigned key_bits = 0;  // that ever change
  };
  PlayoutStatistics learn_from_playouts(Game& game, KeyView start, Budget& budget);

 private:
  std::vector<std::int32_t> scores_;
};

}  // namespace zermelo
