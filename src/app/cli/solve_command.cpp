#include <fmt/format.h>

#include <numeric>

#include "app/cli/commands.hpp"
#include "app/cli/form_output.hpp"
#include "app/cli/json.hpp"
#include "app/cli/loading.hpp"
#include "app/cli/value_formatter.hpp"
#include "app/study/drawing.hpp"
#include "base/platform/streams.hpp"
#include "base/text.hpp"
#include "engines/oracle.hpp"
#include "laws/cases/trials.hpp"
#include "laws/guesser.hpp"

namespace zermelo::cli {
namespace {

constexpr std::size_t kBestMovesShown = 5;
constexpr std::size_t kMostMovesRatedByLaw = 100'000;

struct Answer {
  const OpenedGame& opened;
  std::optional<Position> position;  // none if only totals were asked for, of a game with no start
  Value value;
  bool is_solved = false;
  std::vector<Value> parts;
  std::vector<RatedMove> best;
  std::vector<RatedMove> moves;  // best first
  Omitted omitted = Omitted::Nothing;
  std::optional<Totals> totals;
  // What --show adds, where a Value does not hold it: for the whole position, and then for each of `parts`.
  std::vector<cgt::Summary> summaries;
  std::vector<Reading> readings;
  std::vector<Reading> move_readings;  // after each of `moves`
  const guess::FoundLaw* law = nullptr;
  bool has_moves = true;  // not if a law gave the value, and the moves are out of its reach
};

/// The kind of value that is wanted, unless a Value holds it.
std::optional<Query> extra_query(const Arguments& arguments) {
  if (!arguments.plot.empty() && arguments.show && !shows_form(*arguments.show))
    throw bad_input("--plot draws a thermograph, so it goes with --show value");
  if (!arguments.plot.empty() || (arguments.show && shows_form(*arguments.show))) return Query::Value;
  return arguments.show && !is_held_in_value(*arguments.show) ? arguments.show : std::nullopt;
}

void add_extra(const Arguments& arguments, Solver& solver, const Position& position, Answer& answer) {
  const std::optional<Query> query = extra_query(arguments);
  if (query == Query::Value) {
    const cgt::Form form = solver.form(position);
    answer.summaries.push_back(cgt::summary_of(solver.calculator(), form, arguments.json));
  } else if (query) {
    answer.readings.push_back(reading_of(solver, *query, position, arguments.json));
  }
}

void solve_position(const Arguments& arguments, Solver& solver, const Position& position, bool shows_parts,
                    Answer& answer) {
  const std::optional<Query> extra = extra_query(arguments);
  add_extra(arguments, solver, position, answer);
  const std::optional<std::int64_t> insisted =
      arguments.show && !extra ? std::optional(solver.ask(*arguments.show, position)) : std::nullopt;
  answer.value = arguments.weak ? solver.outcome(position) : solver.value(position);
  answer.is_solved = true;
  if (insisted && is_numeric(*arguments.show)) answer.value.*kind_of(*arguments.show).member = insisted;
  for (std::size_t i = 0; shows_parts && position.parts.size() > 1 && i < position.parts.size(); ++i) {
    const Position part{{position.parts[i]}, position.turn};
    add_extra(arguments, solver, part, answer);
    answer.parts.push_back(arguments.weak ? solver.outcome(part) : solver.value(part));
  }
  if (!arguments.moves) {
    answer.best = arguments.weak ? move_that_keeps_outcome(solver, position, answer.value)
                                 : optimal_moves(solver, position, kBestMovesShown + 1, &answer.omitted);
    return;
  }
  answer.moves = ranked_moves(solver, position, arguments.weak ? &Solver::result : &Solver::value);
  for (std::size_t i = 0; extra && i < answer.moves.size(); ++i)
    answer.move_readings.push_back(reading_of(solver, *extra, answer.moves[i].move.after, arguments.json));
  std::ranges::copy_if(answer.moves, std::back_inserter(answer.best), [&](const RatedMove& move) {
    return arguments.weak ? move.value.outcome == answer.value.outcome : keeps(move.value, answer.value);
  });
}

void rate_moves_by_law(Oracle& oracle, guess::Guesser& guesser, const Position& position, Answer& answer) {
  Budget& budget = oracle.solver.budget();
  const auto count_moves = [&] {
    for_each_move(*oracle.game, position, budget, SIZE_MAX, [&](const Move&, const Edge&) { budget.spend(1); });
  };
  const auto add = [&](Move move, const Edge& edge, const Value& value) {
    move.after = position_after(oracle.game->traits(), position, move.part, edge);
    answer.moves.push_back({std::move(move), value});
  };
  answer.has_moves = budget.attempt(guess::allowance_for(kMostMovesRatedByLaw), count_moves);
  const std::optional<Error> limit =
      answer.has_moves ? until_limit([&] { guesser.rate_moves(oracle, position, add); }) : std::nullopt;
  if (limit && (guesser.is_refuted() || limit->limit() != Limit::Size)) throw Error(*limit);
  if (limit) {
    answer.has_moves = false;
    answer.moves.clear();
  }
  std::ranges::stable_sort(answer.moves, is_better, &RatedMove::value);
  std::ranges::copy_if(answer.moves, std::back_inserter(answer.best),
                       [&](const RatedMove& move) { return keeps(move.value, answer.value); });
}

/// False if no law was needed.
bool solve_by_law(const Arguments& arguments, Oracle& oracle, guess::Guesser& guesser, const Position& position,
                  Answer& answer) {
  if (extra_query(arguments)) return false;
  answer.value = guesser.result(oracle, position);
  if (arguments.show && is_numeric(*arguments.show))
    answer.value.*kind_of(*arguments.show).member = guesser.ask(oracle, *arguments.show, position);
  if (guesser.laws_used().empty()) return false;
  answer.law = guesser.laws_used().back();
  rate_moves_by_law(oracle, guesser, position, answer);
  if (!arguments.moves && answer.best.size() > kBestMovesShown) answer.best.resize(kBestMovesShown + 1);
  for (const guess::FoundLaw* law : guesser.laws_used()) print_notice(law->description());
  return true;
}

void print_as_json(const Arguments& arguments, const Ruleset& rules, const Answer& answer) {
  const auto add_extra_keys = [&](Json& object, std::size_t i) {
    if (i < answer.summaries.size()) object.update(json_of(answer.summaries[i]));
    if (i < answer.readings.size()) object[name_of(*arguments.show)] = json_of(answer.readings[i]);
  };
  Json json{{"position", answer.position ? Json(position_text(rules, *answer.position)) : Json()}};
  json.update(json_of(answer.value));
  if (!answer.position) json["outcome"] = nullptr;
  add_extra_keys(json, 0);
  for (std::size_t i = 0; i < answer.parts.size(); ++i) {
    json["parts"].push_back({{"position", position_text(rules, {{answer.position->parts[i]}, answer.position->turn})}});
    json["parts"].back().update(json_of(answer.parts[i]));
    add_extra_keys(json["parts"].back(), i + 1);
  }
  json["best"] = answer.has_moves ? json_of(rules, answer.best, arguments.moves) : Json();
  if (arguments.moves) json["moves"] = answer.has_moves ? json_of(rules, answer.moves, true) : Json();
  for (std::size_t i = 0; i < answer.move_readings.size(); ++i)
    json["moves"][i][name_of(extra_query(arguments).value())] = json_of(answer.move_readings[i]);
  if (arguments.guess) json["law"] = answer.law != nullptr ? json_of(*answer.law) : Json();
  if (answer.totals) json["totals"] = json_of(*answer.totals);
  print_json(with_trust(json, answer.opened));
}

void print_moves(const Arguments& arguments, const ValueFormatter& formatter, const Answer& answer) {
  Rows rows;
  for (const auto& [move, value] : arguments.moves ? answer.moves : answer.best) {
    rows.push_back(formatter.move_cells(move, *answer.position));
    if (arguments.moves)
      rows.back().insert(
          rows.back().begin(),
          {ValueFormatter::brief(value), answer.move_readings.empty()
                                             ? ValueFormatter::grundy(value)
                                             : abbreviate(reading_text(answer.move_readings[rows.size() - 1]), 40)});
  }
  if (!arguments.moves && rows.size() > kBestMovesShown) rows.back() = {faint("... and more: --moves lists them all")};
  if (answer.omitted != Omitted::Nothing && rows.size() <= kBestMovesShown) {
    rows.push_back({faint(answer.omitted == Omitted::Unrated ? "... others may be as good: --moves rates them all"
                                                             : "... others win more slowly: --moves lists them all")});
  }
  const bool hopeless = answer.value.outcome == Outcome::Lose && !answer.value.margin;
  if (hopeless && !arguments.moves && (arguments.weak || !answer.value.distance)) return print("\nEvery move loses.\n");
  print(fmt::format("\n{}\n{}",
                    arguments.moves  ? "Moves"
                    : arguments.weak ? "A move that keeps it"
                    : hopeless       ? "Longest resistance"
                                     : "Best moves",
                    aligned(rows, "  ")));
}

std::string summary_text(Rows rows, const Answer& answer) {
  if (answer.opened.trusts_symmetry()) rows.push_back(trusted_symmetry_row());
  return aligned(rows);
}

std::string board_of(const Oracle& oracle, const Position& position) {
  const Packing& packing = oracle.game->packing();
  return is_terminal(kStandardOutput) && has_board(oracle.program, packing)
             ? "\n" + drawing_of(oracle.program, packing, position)
             : "";
}

/// What a search had proved when a limit ended it.
void print_bounds(const Arguments& arguments, Oracle& oracle, const Position& position, const Answer& answer) {
  Proved proved = oracle.solver.proved(position);
  if (answer.is_solved) proved.outcomes = {answer.value.outcome};
  if (answer.is_solved && answer.value.margin) proved.least_margin = proved.greatest_margin = answer.value.margin;
  if (!arguments.json) {
    const ValueFormatter formatter(*oracle.game, oracle.program.players, position);
    return print(summary_text(formatter.summary(proved), answer) + board_of(oracle, position));
  }
  Json json{{"position", position_text(*oracle.game, position)}};
  json.update(json_of(answer.is_solved ? answer.value : Value{}));
  json["outcome"] = proved.outcomes.size() == 1 ? Json(name_of(proved.outcomes[0])) : Json();
  json.update({{"best", nullptr}, {"bounds", json_of(proved)}});
  print_json(with_trust(json, answer.opened));
}

/// With their values, they come hottest first.
Rows part_rows(const Oracle& oracle, const ValueFormatter& formatter, const Answer& answer) {
  const std::string by_itself = oracle.game->traits().partizan
                                    ? fmt::format(" for {}, moving first in it alone", formatter.player(true))
                                    : " by itself";
  std::vector<std::size_t> order(answer.parts.size());
  std::iota(order.begin(), order.end(), 0);
  const auto temperature = [&](std::size_t i) {
    const auto& facts = answer.summaries[i + 1].short_game;
    return facts ? std::optional(facts->thermograph.temperature) : std::nullopt;
  };
  if (!answer.summaries.empty()) std::ranges::stable_sort(order, std::greater<>(), temperature);
  Rows rows;
  for (const std::size_t i : order) {
    const Value& part = answer.parts[i];
    rows.push_back({faint(fmt::format("{}.", i + 1)), printable(oracle.game->describe_part(answer.position->parts[i])),
                    !answer.summaries.empty()  ? abbreviate(answer.summaries[i + 1].value, 60)
                    : !answer.readings.empty() ? reading_text(answer.readings[i + 1])
                    : part.grundy              ? ValueFormatter::grundy(part)
                                               : ValueFormatter::brief(part) + by_itself});
    if (const auto heat = answer.summaries.empty() ? std::nullopt : temperature(i))
      rows.back().push_back(faint("temperature " + heat->text()));
  }
  return rows;
}

void print_for_people(const Arguments& arguments, Oracle& oracle, const Answer& answer) {
  if (!answer.position) return print(summary_text(totals_rows(answer.totals.value()), answer));
  const Position& position = *answer.position;
  const ValueFormatter formatter(*oracle.game, oracle.program.players, position);
  Rows rows = formatter.summary(answer.value);
  if (!answer.summaries.empty())
    std::ranges::move(summary_rows(answer.summaries[0], oracle.program.players), std::back_inserter(rows));
  if (!answer.readings.empty()) rows.push_back({heading_of(*arguments.show), reading_text(answer.readings[0])});
  if (answer.totals) std::ranges::move(totals_rows(*answer.totals), std::back_inserter(rows));
  print(summary_text(rows, answer) + board_of(oracle, position));
  if (!answer.parts.empty()) print("\nParts\n" + aligned(part_rows(oracle, formatter, answer), "  "));
  if (!answer.has_moves) print("\nThe moves are too many to rate, or lead outside the law.\n");
  if (answer.best.empty()) return;
  print_moves(arguments, formatter, answer);
  if (answer.law != nullptr || arguments.weak) return;
  print("\nBest play\n" + formatter.line(best_line(oracle.solver, position, kLongestLineShown)));
}

std::shared_ptr<SearchCheckpoint> checkpoint_for(const Arguments& arguments, const compile::Model& model) {
  if (arguments.checkpoint.empty()) return nullptr;
  if (arguments.totals || arguments.all)
    throw bad_input("--checkpoint is for a search, and --totals and --all solve the whole game")
        .hint("'zermelo build' does that too, and resumes by itself");
  return std::make_shared<SearchCheckpoint>(
      arguments.checkpoint, fmt::format("{} {}\n{}", arguments.misere, arguments.trust_symmetry, model.identity()));
}

}  // namespace

int solve_command(const Arguments& arguments, Budget& budget) {
  const OpenedGame opened = open_game(arguments, budget);
  compile::Model model(opened.program, opened.model, budget);
  vm::Evaluator params = model.evaluator();
  SolverOptions options = opened.solver;
  options.is_weak = arguments.weak && !arguments.show;
  options.checkpoint = checkpoint_for(arguments, model);
  Oracle oracle(model, params, options);
  Answer answer{opened, opened.position(*oracle.game, arguments.words)};
  const table::Description* stored = opened.solver.table ? &opened.solver.table->description() : nullptr;
  if (arguments.totals || arguments.all || !answer.position) {
    const bool is_stored =
        stored != nullptr && (opened.all || position_text(*oracle.game, *answer.position) == stored->settings.root);
    answer.totals = is_stored ? stored->totals : oracle.solver.totals(answer.position.value_or(Position()), opened.all);
  }
  guess::Guesser guesser(opened, model, arguments.guess.value_or(""));
  guesser.read_params_from(params);
  try {
    if (answer.position && !(arguments.guess && solve_by_law(arguments, oracle, guesser, *answer.position, answer)))
      solve_position(arguments, oracle.solver, *answer.position, stored == nullptr || !stored->encoding.bags, answer);
  } catch (const Error& error) {
    if (answer.position && (error.limit() == Limit::Time || error.limit() == Limit::Memory))
      print_bounds(arguments, oracle, *answer.position, answer);
    if (options.checkpoint && !options.checkpoint->exists() && error.kind() != ErrorKind::BadInput)
      budget.warn("warning: nothing was saved, as no compiled search had begun; for a whole game, 'build' resumes");
    throw;
  }
  if (!answer.summaries.empty()) plot_thermograph(arguments, answer.summaries[0]);
  arguments.json ? print_as_json(arguments, *oracle.game, answer) : print_for_people(arguments, oracle, answer);
  return 0;
}

}  // namespace zermelo::cli
