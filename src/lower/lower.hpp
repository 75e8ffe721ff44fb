#pragma once

#include "ir/program.hpp"
#include "lang/program.hpp"

namespace zermelo::lower {

/// The values of the params and consts that are folded in; nothing for one that is run-time data.
struct Known {
  std::vector<std::optional<Datum>> params;
  std::vector<std::optional<Datum>> consts;
};

/// Turns checked rules into the IR. It refers to their sources, and has only the helpers that are called.
ir::Program lower(const lang::Program& source, const Known& known, bool with_main);

}  // namespace zermelo::lower
