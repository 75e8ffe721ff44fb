#pragma once

#include "engines/cgt/misere_forms.hpp"
#include "engines/search/position_graph.hpp"

namespace zermelo {

/// Finds the misère canonical forms of an impartial game's parts.
class MisereFormEngine {
 public:
  MisereFormEngine(Game& game, Budget& budget) : game_(game), graph_(game, budget), forms_(budget), solved_(budget) {}

  cgt::MisereForms& forms() { return forms_; }
  /// A cycle is an error.
  cgt::MisereForms::Form solve(KeyView part);

 private:
  Game& game_;
  PositionGraph graph_;
  cgt::MisereForms forms_;
  Buffer<cgt::MisereForms::Form> solved_;  // plus 1, by node
};

}  // namespace zermelo
