#pragma once

#include "language/tree.hpp"

namespace zermelo::lang {

struct Program;

/// The variables that typed code writes, but for those of its own Blocks.
struct Writes {
  std::set<Binding> rebound;  // given a whole new value
  std::set<Binding> changed;  // in place: an element, a method or +=

  bool is_empty() const { return rebound.empty() && changed.empty(); }
  bool touches(const Binding& binding) const { return rebound.contains(binding) || changed.contains(binding); }
  /// Whether `expr` names any of them.
  bool disturbs(const Expr& expr) const;
  void add(const Writes& more);
};

Writes writes_of(const Expr& expr);
Writes writes_of(const Stmt& stmt);
Writes writes_of(const std::vector<Stmt>& body);
/// What each pass of a `for` loop writes.
Writes writes_within(const Stmt& loop);

/// What code may do to the collection at a place, such as `g[i]`, through the place's own variable.
struct Changes {
  bool changes = false;   // it, or something in it
  bool resizes = false;   // or reorders it
  bool replaces = false;  // puts another in its place

  /// Whether it is changed, and stays where it is.
  bool is_in_place() const { return changes && !replaces; }
};
Changes changes_to(const Expr& place, const std::vector<Stmt>& body);

/// Whether a `for` loop sees changes that its body makes to the list, as Python's does.
bool iterates_live(const Stmt& loop);
/// Whether an Index must be read after its indices are evaluated, as in `parent[find(x)]`.
bool changes_what_it_reads(const Expr& index);

std::set<int> params_that_main_writes(const Program& program);

}  // namespace zermelo::lang
