#include "engines/tables.hpp"

namespace zermelo {
namespace {

std::vector<std::pair<std::string, std::string>> literals_of(const lang::Program& program, vm::Evaluator& params) {
  std::vector<std::pair<std::string, std::string>> literals;
  for (const lang::Global& param : program.params)
    literals.emplace_back(param.name, literal_text(params.param(literals.size())));
  return literals;
}

}  // namespace

table::BuildSettings settings_of(const compile::Model& model, const bulk::Job& job, bool has_root) {
  vm::Evaluator params = model.evaluator();
  return {model.program().sources[0]->text,
          literals_of(model.program(), params),
          has_root ? std::optional(position_text(job.rules, job.root)) : std::nullopt,
          model.traits().stuck != model.program().stuck,
          job.symmetry == SymmetryUse::None,
          job.all};
}

compile::ModelOptions options_of(const table::BuildSettings& settings) {
  compile::ModelOptions options{.misere = settings.misere};
  for (const auto& [name, literal] : settings.params) options.params.push_back({name, literal, false});
  return options;
}

bool has_params_of(const table::BuildSettings& settings, const lang::Program& program, vm::Evaluator& params) {
  return literals_of(program, params) == settings.params;
}

}  // namespace zermelo
