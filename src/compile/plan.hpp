#pragma once

#include <optional>
#include <set>
#include <vector>

#include "game/packing.hpp"
#include "lang/evaluator.hpp"

namespace zermelo::compile {

/// How generated code holds a state field. All but Plain are one word: see runtime/compact.hpp.
enum class Storage : std::uint8_t { Plain, Cells, Board, Counts };

/// What is known when the rules are compiled.
struct Plan {
  std::vector<std::optional<Datum>> params;  // none for one that is run-time data
  std::vector<std::optional<Datum>> consts;  // none for one that the module works out when it is first used
  std::optional<Packing> packing;            // none if a bound depends on run-time data
  std::vector<Storage> storage;
  bool with_main = false;
};

/// `evaluator` holds the params. `varying` are those that a sweep will write; those that `main` writes are added.
Plan make_plan(const lang::Program& program, lang::Evaluator& evaluator, std::set<int> varying);

/// Whether values of this type can be written as constant C++ data.
bool can_be_constant(const lang::Type& type);

}  // namespace zermelo::compile
