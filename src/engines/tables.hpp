#pragma once

#include "engines/bulk/build.hpp"
#include "engines/oracle.hpp"

namespace zermelo {

// Where rules meet tables.

/// What a table of this model would be built from.
table::BuildSettings settings_of(const compile::Model& model, const bulk::Job& job, bool has_root);

/// The options that give a table's game.
compile::ModelOptions options_of(const table::BuildSettings& settings);

/// Whether `params` are those of a table.
bool has_params_of(const table::BuildSettings& settings, const lang::Program& program, vm::Evaluator& params);

}  // namespace zermelo
