#pragma once

#include "analysis/boards/placement.hpp"
#include "analysis/circuits/packing_game.hpp"
#include "codegen/native/translate.hpp"

namespace zermelo::emit {

struct SearchPlan {
  unsigned key_words = 1;
  std::vector<std::size_t> points_left = {};  // the fields whose sum bounds a margin, if any do
};

/// The module that searches any rules that do not split. `program` was lowered from `source`, with its preferences.
Translation translate_search(const lang::Program& source, const ir::Program& program, const Layout& layout,
                             const SearchPlan& plan);

/// The module that searches a placement game. It has nothing of the rules but what `game` says.
Translation translate_search(const symbolic::Placement& game);

/// A packing game is searched as one only if this holds.
bool has_few_shapes(const symbolic::PackingGame& game);
Translation translate_search(const symbolic::PackingGame& game);
/// The module that finds the Grundy values of an impartial one.
Translation translate_couples(const symbolic::PackingGame& game);

/// A module that has no data. `found` is its code, and `maker` the template that makes a SearchModule of that.
Translation search_module(const std::string& found, const std::string& maker);
/// The module that makes moves from the source of some bitboards.
Translation board_module(const std::string& found, bool is_annotated);

}  // namespace zermelo::emit
