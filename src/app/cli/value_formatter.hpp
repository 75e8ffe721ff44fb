#pragma once

#include "app/cli/terminal.hpp"
#include "engines/best_moves.hpp"

namespace zermelo::cli {

/// Puts values and moves into words, as seen from one position.
class ValueFormatter {
 public:
  ValueFormatter(const Ruleset& rules, std::vector<std::string> players, const Position& position);

  /// "X wins in 5 moves", "a draw", "the player to move loses by 3 points".
  std::string result(const Value& value) const;
  /// The position, who is to move, the result and the Grundy value.
  Rows summary(const Value& value) const;
  Rows summary(const Proved& proved) const;
  /// "win in 5", "draw", "+3".
  static std::string brief(const Value& value);
  /// "Grundy 3", or nothing.
  static std::string grundy(const Value& value);
  /// The name of the player who is to move at the start, or of the other.
  std::string player(bool is_mover) const;
  /// The move, an arrow and the position after it.
  std::vector<std::string> move_cells(const Move& move, const Position& before) const;
  std::string line(const Line& line) const;
  std::string position(const Position& position) const;

 private:
  const Ruleset& rules_;
  std::vector<std::string> players_;
  const Position& start_;
};

/// "Misere grundy".
std::string heading_of(Query query);
Rows totals_rows(const Totals& totals);
inline Rows::value_type trusted_symmetry_row() { return {"Symmetry", "trusted, and only sampled"}; }

}  // namespace zermelo::cli
