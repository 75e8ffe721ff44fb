#pragma once

#include "analysis/numbers/linear.hpp"
#include "analysis/reductions/findings.hpp"

namespace zermelo::analysis {

/// A position that is one list is a sum if each move looks at one thing in it, and replaces that by others.
enum class Parts : std::uint8_t {
  None,
  Items,   // the things are its items, as in Nim
  Tokens,  // the list counts the tokens on each square; its length becomes a param
};

/// For a game that has Grundy values. Rewrites the rules into those of one part.
Parts find_parts(ir::Program& program, Findings& findings);

}  // namespace zermelo::analysis
