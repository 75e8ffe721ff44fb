#pragma once

#include "ir/program.hpp"
#include "lang/program.hpp"

namespace zermelo::lower {

/// The values of the params and consts that are folded in; nothing for one that is run-time data.
struct Known {
  std::vector<std::optional<Datum>> params;
  std::vector<std::optional<Datum>> consts;
  std::set<int> followers = {};  // the params that were not given, and whose defaults `main` can change
};

inline Known nothing_known(const lang::Program& source) {
  return {std::vector<std::optional<Datum>>(source.params.size()),
          std::vector<std::optional<Datum>>(source.consts.size())};
}

/// Turns checked rules into the IR. It refers to their sources, and has only the helpers that are called.
ir::Program lower(const lang::Program& source, const Known& known, bool with_main,
                  const std::vector<const lang::Function*>& claims = {});

/// The rules alone, with their `prefer` statements, which `lower` leaves out.
ir::Program lower_with_preferences(const lang::Program& source, const Known& known);

}  // namespace zermelo::lower
