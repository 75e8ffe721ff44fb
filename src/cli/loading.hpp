#pragma once

#include "cli/arguments.hpp"
#include "study/opening.hpp"

namespace zermelo::cli {

GameFlags flags_of(const Arguments& arguments);

inline OpenedGame open_game(const Arguments& arguments, Budget& budget) {
  return {find_game(arguments.game, budget), flags_of(arguments), budget};
}

}  // namespace zermelo::cli
