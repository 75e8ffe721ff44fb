#pragma once

#include "laws/cases/sweep_runner.hpp"

namespace zermelo::guess {

/// Conditions that hold at just the sweep's points, whatever order they are tested in. Throws symbolic::Unsupported if
/// a clause cannot be written so.
std::vector<lang::Function> conditions_of_sweep(SweepRunner& runner);

/// Conditions that fix each run-time param that is not among `free`: to what -p gave it, or else to its default.
std::vector<lang::Function> conditions_of_other_params(SweepRunner& runner, const std::vector<lang::SweptName>& free);

}  // namespace zermelo::guess
