#pragma once

#include "engines/catalog.hpp"
#include "engines/kernels/kernels.hpp"
#include "engines/oracle.hpp"

namespace zermelo::test {

/// Rules text, compiled and ready to solve.
struct Loaded {
  explicit Loaded(const std::string& rules, const compile::ModelOptions& options = {}, const Limits& limits = {},
                  const SolverOptions& solving = {})
      : budget(limits),
        model(std::make_shared<const lang::Program>(lang::read_program("test.game", rules)), options, budget),
        game(model.game()),
        solver(*game, solving, budget, kernel::kernels_for(*game)) {}

  Position position(const std::string& text = "") const { return read_position(game->packing(), text); }

  Budget budget;
  compile::Model model;
  std::unique_ptr<compile::CompiledGame> game;
  Solver solver;
};

inline std::string bundled(const std::string& name) { return bundled_rules(name).text; }

}  // namespace zermelo::test
