#pragma once

#include "ir/lowering/lower.hpp"
#include "ir/vm/evaluator.hpp"
#include "language/fragments.hpp"

namespace zermelo::standalone {

/// Checked rules with their params set.
struct Rules {
  const lang::Program& program;
  const Traits& traits;
  const lower::Known& known;
  vm::Evaluator params;
  bool uses_analyses;
};

/// What answers one kind of query in place of a search.
struct ExportedLaw {
  std::vector<lang::SweptName> names;
  const lang::Function* formula;
  /// Each with its text. The file stops at a position that fails one.
  std::vector<std::pair<std::string, const lang::Function*>> domain;
  std::string description;
};

/// The kinds of value that a file must work out, for all that `main` asks. Sums need Grundy values.
std::set<Query> queries_to_export(const Rules& rules);

/// The rules' `main` as one C++17 file. `laws` has each of those queries, or none. Unless it `is_checked`, it trusts
/// that the rules will not fault.
std::string exported_file(const Rules& rules, const std::map<Query, ExportedLaw>& laws, bool is_checked);

}  // namespace zermelo::standalone
