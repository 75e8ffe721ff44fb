#include "laws/exporting.hpp"

#include <fmt/format.h>

#include <deque>

#include "base/text.hpp"
#include "codegen/export/exported_file.hpp"
#include "laws/cases/automatic_sweep.hpp"
#include "laws/conditions.hpp"
#include "laws/shortcuts.hpp"

namespace zermelo::guess {
namespace {

/// Whether `main` may ask about a position in which the second player is to move.
bool asks_about_either_turn(const lang::Program& rules) {
  bool asks = false;
  const auto note = [&](const lang::Expr& expr) {
    asks = asks || expr.calls(lang::Builtin::Moves) || expr.calls(lang::Builtin::BestMoves) || expr.argument("turn");
  };
  lang::walk_expressions(*rules.main, note);
  for (const lang::HelperVersion& helper : rules.versions) lang::walk_expressions(helper.function, note);
  return asks && rules.partizan;
}

std::unique_ptr<FoundLaw> law_to_export(const OpenedGame& game, compile::Model& model, Query query,
                                        const std::string& given,
                                        const std::optional<std::vector<Constraints>>& levels) {
  LawFinder finder(game, model);
  if (levels) {
    std::unique_ptr<FoundLaw> found = finder.find_within(query, *levels);
    if (!found) throw finder.had_cases() ? finder.no_law(query) : no_cases();
    return found;
  }
  const auto find = [&](const std::string& sweep) {
    const std::vector<lang::SweptName> names = lang::read_sweep(*game.program, sweep).names;
    const bool lacks_turns =
        asks_about_either_turn(*game.program) && std::ranges::count(names, "turn", &lang::SweptName::name) == 0;
    return finder.find(query, lacks_turns ? "turn in 0..1, " + sweep : sweep, given.empty());
  };
  std::unique_ptr<FoundLaw> found = find(given.empty() ? automatic_sweep(model, {}) : given);
  if (!found && given.empty()) found = find(automatic_sweep(model, {.is_narrow = true}));
  if (!found) throw finder.no_law(query);
  return found;
}

}  // namespace

Export export_main(const OpenedGame& game, const std::optional<std::string>& sweep, const Examples& examples,
                   Budget& budget, bool is_checked) {
  compile::Model model(game.program, game.model, budget);
  if (sweep && !sweep->empty()) LawFinder(game, model).check_sweep(*sweep);
  Export made;
  std::map<Query, standalone::ExportedLaw> laws;
  std::deque<lang::Function> functions;  // each law was read into a program of its own, so it is read again
  std::vector<std::unique_ptr<FoundLaw>> kept;
  std::vector<const FoundLaw*> all;
  lower::Known known = model.plan().known;
  const standalone::Rules rules{model.program(), model.traits(), known, model.evaluator(),
                                model.options().uses_analyses};
  const std::set<Query> queries = sweep ? standalone::queries_to_export(rules) : std::set<Query>();
  std::optional<std::vector<Constraints>> levels;
  if (!queries.empty() && !examples.inputs.empty()) levels = constraints_of(model, examples);
  for (const Query query : queries) {
    const FoundLaw* found =
        all.emplace_back(kept.emplace_back(law_to_export(game, model, query, sweep.value_or(""), levels)).get());
    standalone::ExportedLaw law{
        found->runner->sweep().names,
        &functions.emplace_back(lang::read_expression(*game.program, "formula", found->law.text())),
        {},
        found->description()};
    for (const std::string& text : without_implied(found->domain.conditions())) {
      std::optional<lang::Function> test = read_condition(*game.program, found->runner->variables(), text);
      if (!test) throw bad_input(fmt::format("the law needs that {}, which the file could not check", printable(text)));
      law.domain.emplace_back(text, &functions.emplace_back(std::move(*test)));
    }
    made.laws.push_back(law.description);
    laws.emplace(found->law.query(), std::move(law));
  }
  const bool has_long_numbers = levels && std::ranges::any_of(*levels, &Constraints::has_long_numbers);
  const Shortcuts shortcuts(
      *game.program, all, has_long_numbers ? Shortcuts::Use::EvenForLongNumbers : Shortcuts::Use::ToSaveBuildingLists);
  known.shortcuts = shortcuts.by_query();
  made.source = standalone::exported_file(rules, laws, is_checked);
  return made;
}

}  // namespace zermelo::guess
