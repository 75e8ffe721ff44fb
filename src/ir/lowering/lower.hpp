#pragma once

#include <map>

#include "ir/program.hpp"
#include "language/program.hpp"

namespace zermelo::lower {

/// A law that answers a kind of query, for a position that passes each condition of its domain.
struct Shortcut {
  Query gives;  // the query itself, or a Grundy value or margin from which an outcome follows
  const lang::Function* formula;
  std::vector<const lang::Function*> domain;
  /// Those of the conditions which say that a field has its start value.
  std::vector<std::pair<int, const lang::Function*>> starts;
  /// If not, it is used only where it saves building a list.
  bool is_always_used = true;
  /// Whether it may be put to numbers of any length, where it can be: see long_numbers.cpp.
  bool takes_long_numbers = false;
};

/// What `main` is run for, if not for its answers. Its queries then give any value.
enum class Probe : std::uint8_t { None, Reads, Queries };
/// What a Yield of such a `main` shows: a query, with its turn and the fields that it gives if queries are probed; or
/// the count of a `read_ints` that is about to be read.
enum class Probed : std::uint8_t { Part, Count, FixedCount };

/// The values of the params and consts that are folded in; nothing for one that is run-time data.
struct Known {
  std::vector<std::optional<Datum>> params;
  std::vector<std::optional<Datum>> consts;
  std::set<int> followers = {};  // the params that were not given, and whose defaults `main` can change
  std::map<Query, Shortcut> shortcuts = {};
  Probe probe = Probe::None;
};

inline Known nothing_known(const lang::Program& source) {
  return {std::vector<std::optional<Datum>>(source.params.size()),
          std::vector<std::optional<Datum>>(source.consts.size())};
}

/// Turns checked rules into the IR. It refers to their sources, and has only the helpers that are called.
ir::Program lower(const lang::Program& source, const Known& known, bool with_main,
                  const std::vector<const lang::Function*>& claims = {});

/// What is wanted of a function that runs by itself.
enum class Fragment : std::uint8_t {
  Value,  // what it returns
  Label,  // the same, and its header's variables are its parameters
  Items,  // a Yield of each item of the sequence that it returns; it returns False if one of those gave False
  Move,
};

/// A program whose only claim is this function. No param is folded in, and whoever runs it must give the consts that
/// have no function.
ir::Program lower_fragment(const lang::Program& source, const lang::Function& function, Fragment kind);

/// The rules alone, with their `prefer` statements, which `lower` leaves out.
ir::Program lower_with_preferences(const lang::Program& source, const Known& known);

}  // namespace zermelo::lower
