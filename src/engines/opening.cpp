#include "engines/opening.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "base/text.hpp"
#include "engines/game/move_text.hpp"
#include "engines/game/notation.hpp"
#include "engines/tables.hpp"

namespace zermelo {
namespace {

bool names_a_table(const std::string& game) {
  std::error_code ignored;
  const bool is_path = game.find_first_of("/.") != std::string::npos;
  return game.ends_with(".ztb") ||
         (is_path && std::filesystem::is_regular_file(game, ignored) && table::EntryFile::has_magic(game));
}

Error conflict(const std::string& what, const GameSource& source) {
  return bad_input(fmt::format("{} conflicts with the table {}", what, printable(source.rules.name)))
      .hint("a table carries its own params and flags: leave this out, or build another table");
}

Position read_given(const compile::CompiledGame& game, const std::string& text) {
  Position position = read_position(game.packing(), text);
  game.check_given(position);
  return position;
}

}  // namespace

GameSource find_game(const std::string& game, Budget& budget) {
  if (!names_a_table(game)) return {find_rules(game)};
  if (kIsWebAssembly) throw not_in_web_assembly("tables");
  const auto table = std::make_shared<const table::Table>(game, budget);
  return {{game, table->description().settings.rules}, table};
}

OpenedGame::OpenedGame(const GameSource& source, const GameFlags& flags, Budget& budget)
    : program(std::make_shared<lang::Program>(
          lang::read_program(source.rules.name, source.rules.text, source.table != nullptr))),
      model{.params = flags.params, .misere = flags.misere, .uses_analyses = !flags.no_analyses},
      solver{.use_symmetry = !flags.no_symmetry, .table = source.table, .trusts_symmetry = flags.trust_symmetry},
      all(flags.all),
      after(flags.after) {
  if (source.table) follow_table(source, flags, budget);
  model.compiling = flags.compiling;
  if (trusts_symmetry())
    program->warnings.emplace_back(
        "warning: the symmetries are trusted, and only sampled: if one is false, an answer may be wrong");
  for (const std::string& warning : program->warnings) budget.warn(warning);
}

void OpenedGame::follow_table(const GameSource& source, const GameFlags& flags, Budget& budget) {
  const table::BuildSettings& settings = source.table->description().settings;
  if (flags.misere && !settings.misere && program->stuck != Outcome::Win) throw conflict("--misere", source);
  if (flags.no_symmetry && !settings.no_symmetry) throw conflict("--no-symmetry", source);
  if (flags.all && !settings.all) throw conflict("--all", source);
  model = options_of(settings);
  solver.use_symmetry = !settings.no_symmetry;
  if (source.table->description().symmetry == table::Grounds::Trusted) solver.trusts_symmetry = true;
  all = settings.all;
  if (flags.params.empty()) return;
  model.params.insert(model.params.end(), flags.params.begin(), flags.params.end());
  vm::Evaluator params = compile::Model(program, model, budget).evaluator();
  if (!has_params_of(settings, *program, params)) throw conflict("a param given with -p", source);
}

std::optional<Position> OpenedGame::position(compile::CompiledGame& game, const std::string& text) const {
  std::optional<Position> given = position_before_moves(game, text);
  if (after.empty()) return given;
  return after_moves(game, given ? *given : read_given(game, text), after, game.model().budget());
}

std::optional<Position> OpenedGame::position_before_moves(const compile::CompiledGame& game,
                                                          const std::string& text) const {
  if (text.empty() && solver.table) {
    const std::optional<std::string>& root = solver.table->description().settings.root;
    return root ? std::optional(read_given(game, *root)) : std::nullopt;
  }
  const bool has_start =
      std::ranges::all_of(program->fields, [](const lang::Global& field) { return field.value.has_value(); });
  return !all || has_start || !text.empty() ? std::optional(read_given(game, text)) : std::nullopt;
}

OpenedGame OpenedGame::reopened() const {
  OpenedGame copy = *this;
  copy.program = std::make_shared<lang::Program>(
      lang::read_program(program->sources[0]->name, program->sources[0]->text, program->is_from_table));
  return program->is_lifted ? copy.lifted() : copy;
}

OpenedGame OpenedGame::lifted() const {
  OpenedGame copy = *this;
  std::optional<lang::Program> other = solver.table ? std::nullopt : lang::with_position_lifted(*program);
  if (other) copy.program = std::make_shared<lang::Program>(std::move(*other));
  return copy;
}

Position OpenedGame::start(compile::CompiledGame& game, const std::string& text) const {
  const std::optional<Position> known = position(game, text);
  return known ? *known : read_given(game, text);
}

}  // namespace zermelo
