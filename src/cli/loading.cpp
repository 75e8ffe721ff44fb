#include "cli/loading.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "study/catalog.hpp"
#include "study/tables.hpp"

namespace zermelo::cli {
namespace {

bool names_a_table(const std::string& game) {
  std::error_code ignored;
  const bool is_path = game.find_first_of("/.") != std::string::npos;
  return game.ends_with(".ztb") ||
         (is_path && std::filesystem::is_regular_file(game, ignored) && table::EntryFile::has_magic(game));
}

Error conflict(const std::string& what, const Arguments& arguments) {
  return bad_input(fmt::format("{} conflicts with the table {}", what, printable(arguments.game)))
      .hint("a table carries its own params and flags: leave this out, or build another table");
}

}  // namespace

Loading::Loading(const Arguments& arguments, Budget& budget)
    : arguments(arguments), model{.misere = arguments.misere}, solver{!arguments.no_symmetry}, all(arguments.all) {
  if (names_a_table(arguments.game)) solver.table = std::make_shared<const table::Table>(arguments.game, budget);
  const table::Recipe* recipe = solver.table ? &solver.table->description().recipe : nullptr;
  const RulesText rules = recipe != nullptr ? RulesText{arguments.game, recipe->rules} : find_rules(arguments.game);
  program = std::make_shared<lang::Program>(lang::read_program(rules.name, rules.text));
  for (const std::string& warning : program->warnings) print_notice(warning);
  if (recipe != nullptr) {
    if (arguments.misere && !recipe->misere && program->stuck != Outcome::Win) throw conflict("--misere", arguments);
    if (arguments.no_symmetry && !recipe->no_symmetry) throw conflict("--no-symmetry", arguments);
    if (arguments.all && !recipe->all) throw conflict("--all", arguments);
    model = options_of(*recipe);
    solver.use_symmetry = !recipe->no_symmetry;
    all = recipe->all;
  }
  for (const std::string& setting : arguments.params) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw bad_input(fmt::format("-p takes NAME=VALUE, but got '{}'", abbreviate(setting)));
    model.params.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  }
  if (recipe == nullptr || arguments.params.empty()) return;
  lang::Evaluator params = compile::Model(program, model, budget).evaluator();
  if (!has_params_of(*recipe, *program, params)) throw conflict("a param given with -p", arguments);
}

std::optional<Position> Loading::position(const Packing& packing) const {
  if (arguments.words.empty() && solver.table) {
    const std::optional<std::string>& root = solver.table->description().recipe.root;
    return root ? std::optional(read_position(packing, *root)) : std::nullopt;
  }
  const bool has_start =
      std::ranges::all_of(program->fields, [](const lang::Global& field) { return field.value.has_value(); });
  return !all || has_start || !arguments.words.empty() ? std::optional(read_position(packing, arguments.words))
                                                       : std::nullopt;
}

}  // namespace zermelo::cli
