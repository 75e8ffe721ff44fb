#pragma once

#include "engines/opening.hpp"

namespace zermelo::web {

/// Rules that cut a board into regions are hard to follow by eye. Where the cutting is proved to change nothing, the
/// page plays these: the same rules without it.
class WholeBoard {
 public:
  /// `model` has the rules as they are written, and outlives it.
  WholeBoard(const OpenedGame& opened, compile::Model& model);

  /// Null unless they may stand in for `game` from this position on.
  Ruleset* rules_for(const compile::CompiledGame& game, const Position& position);

 private:
  compile::Model& model_;
  std::unique_ptr<compile::Model> joined_;
  std::unique_ptr<compile::CompiledGame> game_;
};

}  // namespace zermelo::web
