#pragma once

#include <vector>

#include "app/report/json.hpp"
#include "engines/game/ruleset.hpp"
#include "ir/vm/evaluator.hpp"

namespace zermelo::web {

/// Which cells or items a move is about, as its rule says: those that its variables index (`board[r][c]`, or the whole
/// column in `board[0][c]`), and those that they run over (`card in hand`).
class Anchors {
 public:
  explicit Anchors(const lang::Program& program);

  /// A list of paths, in the order of the move's variables. A path is a field's number and then indices, of which null
  /// stands for any.
  Json of(const MoveLabel& label, const std::vector<Datum>& fields) const;
  /// The paths of the cells that the move's first statements assign, in order. `position` holds the fields and the
  /// turn.
  Json written(const MoveLabel& label, vm::Evaluator& position) const;

 private:
  struct Pattern {
    std::size_t field;
    std::vector<std::optional<std::size_t>> variables;  // one for each index, or just the one that holds an item
    bool holds_item;

    bool operator==(const Pattern& other) const = default;
  };

  static std::vector<Pattern> patterns_of(const lang::Function& move);

  std::vector<std::vector<Pattern>> patterns_;  // by rule
  std::vector<lang::Function> writers_;         // by rule: each returns the paths for `written`
};

}  // namespace zermelo::web
