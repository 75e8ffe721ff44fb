#pragma once

#include <memory>

#include "engines/best_moves.hpp"
#include "zermelo/options.hpp"

namespace zermelo::api {

inline Limits limits_of(const Options& options) { return {options.memory, options.seconds, options.threads}; }

/// Runs a library user's calls: each has the whole time limit, and after one that fails the solver starts afresh.
class CallRunner {
 public:
  using KernelMaker = std::function<std::unique_ptr<Kernels>()>;

  CallRunner(Ruleset& rules, SolverOptions options, Budget& budget, KernelMaker make_kernels = {})
      : rules_(rules), options_(std::move(options)), budget_(budget), make_kernels_(std::move(make_kernels)) {}

  template <class Work>
  auto run(Work work) {
    budget_.restart();
    try {
      if (!solver_)
        solver_ = std::make_unique<Solver>(rules_, options_, budget_, make_kernels_ ? make_kernels_() : nullptr);
      return work(*solver_);
    } catch (...) {
      solver_.reset();
      throw;
    }
  }

  std::vector<RatedMove> choices(const Position& position, bool best_only) {
    return run([&](Solver& solver) {
      return best_only ? optimal_moves(solver, position, 1) : ranked_moves(solver, position);
    });
  }

 private:
  Ruleset& rules_;
  SolverOptions options_;
  Budget& budget_;
  KernelMaker make_kernels_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace zermelo::api
