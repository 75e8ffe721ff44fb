#include <fmt/format.h>

#include <filesystem>

#include "app/cli/commands.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/value_formatter.hpp"
#include "base/platform/machine.hpp"
#include "base/text.hpp"
#include "engines/tables.hpp"
#include "engines/whole_game.hpp"

namespace zermelo::cli {
namespace {

/// A slip of the hand must not turn the rules, or anything else, into a table.
void check_replaceable(const std::string& path) {
  std::error_code ignored;
  if (path.ends_with(".ztb") || !std::filesystem::is_regular_file(path, ignored) ||
      std::filesystem::file_size(path, ignored) == 0 || table::EntryFile::has_magic(path))
    return;
  throw bad_input(fmt::format("{} exists and is not a table, so it is left as it is", printable(path)))
      .hint("give a name that ends in .ztb");
}

}  // namespace

int build_with(bulk::Cluster& cluster, const Arguments& arguments, Budget& budget) {
  if (arguments.output.empty()) throw bad_input("no file was given for the table").hint("add -o FILE.ztb");
  check_replaceable(arguments.output);
  const OpenedGame opened = open_game(arguments, budget);
  compile::Model model(opened.program, opened.model, budget);
  if (model.traits().may_be_endless)
    throw bad_input("a table cannot hold a game with 'endless'").hint("'solve --totals' counts its positions");
  const std::unique_ptr<compile::CompiledGame> game = model.game();
  const std::optional<Position> root = opened.position(*game, arguments.words);
  const bulk::Job job{*game, opened.solver.symmetry_for_classes(), root.value_or(Position()), opened.all};
  if (root) Solver(*game, {}, budget).check_sum(*root);
  if (root && job.all && root->parts.size() != 1)
    throw bad_input("--all solves single positions, so a sum cannot be its root");
  bulk::Built built;
  try {
    built = bulk::build_table(job, settings_of(model, job, root.has_value()), arguments.output, cluster, budget);
  } catch (const bulk::ScoringCycle& cycle) {
    throw explained(cycle, job, budget);
  }
  if (cluster.process() != 0) return 0;

  SolverOptions from_table = opened.solver;
  from_table.table = std::make_shared<const table::Table>(arguments.output, budget);
  Solver solver(*game, from_table, budget);
  if (arguments.json) {
    Json json = root ? json_of(solver.value(*root))
                     : Json{{"outcome", nullptr}, {"distance", nullptr}, {"grundy", nullptr}, {"margin", nullptr}};
    json.update({{"position", root ? Json(position_text(*game, *root)) : Json()},
                 {"best", root ? json_of(*game, optimal_moves(solver, *root, 1), false) : Json::array()},
                 {"totals", json_of(built.totals)},
                 {"file", arguments.output},
                 {"bytes", built.bytes},
                 {"resumed", built.resumed}});
    if (cluster.size() > 1)
      json["traffic"] = {
          {"bytes", built.traffic.bytes}, {"messages", built.traffic.messages}, {"rounds", built.traffic.rounds}};
    print_json(with_trust(json, opened));
    return 0;
  }
  Rows rows = root ? ValueFormatter(*game, model.program().players, *root).summary(solver.value(*root)) : Rows();
  std::ranges::move(totals_rows(built.totals), std::back_inserter(rows));
  if (opened.trusts_symmetry()) rows.push_back(trusted_symmetry_row());
  rows.push_back({"Table", fmt::format("{}, {}{}", printable(arguments.output), counted(built.bytes, "byte"),
                                       built.resumed ? "; resumed from a checkpoint" : "")});
  print(aligned(rows));
  return 0;
}

int build_command(const Arguments& arguments, Budget& budget) {
  bulk::Cluster alone;
  return build_with(alone, arguments, budget);
}

}  // namespace zermelo::cli
