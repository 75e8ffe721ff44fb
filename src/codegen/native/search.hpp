#pragma once

#include "analysis/boards/placement.hpp"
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

}  // namespace zermelo::emit
