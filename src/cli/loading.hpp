#pragma once

#include "cli/arguments.hpp"
#include "study/oracle.hpp"

namespace zermelo::cli {

/// What GAME and the flags that change it stand for. A table brings its own, and one that conflicts is refused.
struct Loading {
  /// The rules' warnings go to standard error.
  Loading(const Arguments& arguments, Budget& budget);

  /// The position that was given; or else a table's root, or the start. Nothing if --all was given and there is none.
  std::optional<Position> position(const Packing& packing) const;

  const Arguments& arguments;
  std::shared_ptr<lang::Program> program;
  compile::ModelOptions model;
  SolverOptions solver;
  bool all;
};

}  // namespace zermelo::cli
