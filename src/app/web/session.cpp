#include "app/web/session.hpp"

#include <fmt/format.h>

#include <numeric>

#include "app/study/plot.hpp"
#include "app/study/tabulate.hpp"
#include "app/study/thermograph.hpp"
#include "app/web/outline.hpp"
#include "app/web/submission.hpp"
#include "base/text.hpp"
#include "engines/cgt/printing.hpp"
#include "engines/game/notation.hpp"

namespace zermelo::web {
namespace {

constexpr std::size_t kMostMoves = 2000;
constexpr std::size_t kMostTextInMoves = 2 << 20;
constexpr std::uint64_t kStepsForAPicture = 10'000;  // for each move
constexpr std::size_t kLongestCaption = 24;
constexpr std::size_t kMostPoints = 250'000;

/// A heap's rules may cut it only with the smaller piece first, but a row of counters can be cut at either end.
void add_mirrored_cuts(const Position& position, std::vector<Move>& moves) {
  std::set<std::vector<Key>> reached;
  for (const Move& move : moves) reached.insert(move.after.parts);
  for (std::size_t i = 0, count = moves.size(); i < count; ++i) {
    if (moves[i].after.parts.size() != position.parts.size() + 1) continue;
    Move mirrored = moves[i];
    std::swap(mirrored.after.parts[mirrored.part], mirrored.after.parts[mirrored.part + 1]);
    if (reached.insert(mirrored.after.parts).second) moves.push_back(std::move(mirrored));
  }
}

bool are_one_move(const Move& a, const Move& b) {
  return a.part == b.part && a.label.rule == b.label.rule && a.label.variables == b.label.variables;
}

}  // namespace

Session::Session(const GameSource& source, const GameFlags& flags, Budget& budget)
    : budget_(budget),
      opened_(source, flags, budget),
      model_(opened_.program, opened_.model, budget),
      anchors_(*opened_.program),
      whole_board_(opened_, model_) {}

Oracle& Session::oracle() {
  if (!oracle_) {
    vm::Evaluator params = model_.evaluator();
    oracle_ = std::make_unique<Oracle>(model_, params, opened_.solver);
  }
  return *oracle_;
}

Position Session::read(const std::string& text) {
  runner_.reset();
  const Packing& packing = oracle().game->packing();
  const bool has_root = opened_.solver.table && opened_.solver.table->description().settings.root;
  if (text.empty() && !has_root) return read_position(packing, example_position(packing.fields()));
  return opened_.start(*oracle().game, text);
}

Ruleset& Session::shown_rules(const Position& position) {
  Ruleset* whole = whole_board_.rules_for(*oracle().game, position);
  return whole != nullptr ? *whole : *oracle().game;
}

bool Session::list_moves(const Position& position, std::vector<Move>& moves) {
  Ruleset& rules = shown_rules(position);
  const std::optional<HeapRule> heap = rules.heap_rule();
  const auto is_huge = [&](const Key& part) { return part[0] > kMostTextInMoves; };
  if (heap && !heap->cuts.empty() && std::ranges::any_of(position.parts, is_huge)) return false;
  const std::size_t most = std::min(kMostMoves, kMostTextInMoves / (position_text(rules, position).size() + 1) + 1);
  moves = moves_of(rules, position, budget_, most + 1);
  const bool is_complete = moves.size() <= most;
  if (!is_complete) moves.pop_back();
  if (is_complete && heap) add_mirrored_cuts(position, moves);
  return is_complete;
}

Json Session::parts_json(std::span<const Key> parts) {
  Json list = Json::array();
  for (const Key& part : parts) list.push_back(json_of(Datum::tuple(oracle().game->packing().decode(part))));
  return list;
}

Json Session::move_json(const Position& position, Move move, std::int64_t index) {
  Ruleset& rules = shown_rules(position);
  const std::vector<Datum> fields = oracle().game->packing().decode(position.parts[move.part]);
  vm::Evaluator before = model_.evaluator();
  before.allow_steps(kStepsForAPicture);
  for (int field = 0; const Datum& value : fields) before.give({lang::Binding::Kind::Field, field++}, value);
  before.give({lang::Binding::Kind::Turn}, position.turn);
  const std::span pieces =
      std::span(move.after.parts).subspan(move.part, move.after.parts.size() + 1 - position.parts.size());
  Json json{{"index", index},
            {"part", move.part},
            {"points", move.points},
            {"again", move.again},
            {"pieces", parts_json(pieces)},
            {"anchors", anchors_.of(move.label, fields)},
            {"written", anchors_.written(move.label, before)}};
  // Parts in which nobody can move would pile up.
  if ((rules.traits().splits || position.parts.size() > 1) && !oracle().solver.solved().looks_up_sums()) {
    Expansion scratch(budget_);
    const auto first = move.after.parts.begin() + static_cast<std::ptrdiff_t>(move.part);
    const auto end = first + std::ssize(pieces);
    move.after.parts.erase(
        std::remove_if(first, end, [&](const Key& part) { return !can_ever_move(rules, part, scratch); }), end);
  }
  json.update(json_of(rules, move));
  return json;
}

Json Session::outline() { return outline_of(model_, oracle().game->packing().fields()); }

Json Session::position(const std::string& text) {
  const Position position = read(text);
  oracle().solver.check_sum(position);
  std::vector<Move> moves;
  const bool is_complete = list_moves(position, moves);
  Json answer{{"position", position_text(*oracle().game, position)},
              {"turn", position.turn},
              {"parts", parts_json(position.parts)},
              {"complete", is_complete},
              {"moves", Json::array()}};
  for (const Move& move : moves) answer["moves"].push_back(move_json(position, move, std::ssize(answer["moves"])));
  return answer;
}

/// Work that was cut short may hold most of the memory; and so may earlier work, without which this would fit.
Json Session::solved(const std::function<Json()>& work) {
  for (bool may_retry = budget_.memory_used() > budget_.memory_limit() / 16;; may_retry = false) {
    try {
      return work();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::BadInput) oracle_.reset();
      if (!may_retry || !budget_.is_out_of_memory(error)) throw;
    }
  }
}

Json Session::values(const std::string& text, bool with_moves) {
  const Position position = read(text);
  return solved([&] { return values_of(position, with_moves); });
}

Json Session::worth(const std::string& text) {
  const Position position = read(text);
  return solved([&] {
    Solver& solver = oracle().solver;
    const cgt::Summary summary = cgt::summary_of(solver.calculator(), solver.form(position), false);
    Json answer = json_of(summary);
    answer.update(
        {{"svg", summary.short_game ? svg_of(summary.short_game->thermograph, "") : ""}, {"parts", Json::array()}});
    for (const Key& part : position.parts)
      answer["parts"].push_back(
          cgt::brief_text_of(solver.calculator(), solver.form({{part}, position.turn}), kLongestCaption));
    return answer;
  });
}

Json Session::values_of(const Position& position, bool with_moves) {
  Solver& solver = oracle().solver;
  const Value value = solver.value(position);
  Json answer{{"value", json_of(value)}, {"best", nullptr}, {"parts", Json::array()}, {"moves", nullptr}};
  std::vector<Move> moves;
  list_moves(position, moves);
  for (const RatedMove& best : optimal_moves(solver, position, 1)) {
    const auto listed = std::ranges::find_if(moves, [&](const Move& move) { return are_one_move(move, best.move); });
    answer["best"] = listed == moves.end() ? move_json(position, best.move, -1)
                                           : move_json(position, *listed, listed - moves.begin());
  }
  for (std::size_t i = 0; value.grundy && position.parts.size() > 1 && i < position.parts.size(); ++i)
    answer["parts"].push_back(solver.ask(Query::Grundy, KeyView(position.parts[i])));
  if (!with_moves) return answer;
  std::vector<Value> values;
  values.reserve(moves.size());
  for (const Move& move : moves) values.push_back(value_of_move(solver, move));
  std::vector<std::size_t> order(moves.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, is_better, [&](std::size_t i) -> const Value& { return values[i]; });
  answer["moves"] = Json::array();
  for (const std::size_t i : order)
    answer["moves"].push_back({{"index", i}, {"value", json_of(values[i])}, {"keeps", keeps(values[i], value)}});
  return answer;
}

SweepRunner& Session::runner_for(const std::string& sweep) {
  runner_.reset();
  const bool is_example = Json(sweep) == outline()["sweep"];
  if (budget_.memory_used() > budget_.memory_limit() / 4) oracle_.reset();  // the sweep may need the memory
  runner_.emplace(opened_.reopened().program, sweep, opened_.model, opened_.solver, budget_);
  if (is_example) runner_->skip_invalid_points();
  return *runner_;
}

Json Session::chart(const std::string& sweep, std::optional<Query> shown) {
  SweepRunner& runner = runner_for(sweep);
  if (runner.names().size() > 2)
    throw bad_input(fmt::format("a chart shows one or two swept names, but this sweep has {}", runner.names().size()));
  const ValueTable table = tabulate(runner, shown.value_or(runner.usual_query()), {}, kMostPoints);
  if (table.stopped && (table.size() == 0 || table.stopped->kind() == ErrorKind::Interrupted))
    throw Error(*table.stopped);
  Json answer{{"of", name_of(table.query)},
              {"values", table.values},
              {"svg", svg_of(table, "", Spacing::Even)},
              {"stopped", table.stopped ? table.stopped->message() : ""}};
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    const Axis axis = axis_of(table, name);
    std::vector<std::string> labels;
    std::ranges::transform(axis.values, std::back_inserter(labels),
                           [](const Datum& value) { return literal_text(value); });
    answer["axes"].push_back({{"name", table.names[name]}, {"labels", labels}, {"indices", axis.index_of_row}});
  }
  return answer;
}

Json Session::law(const std::string& sweep, std::optional<Query> shown) {
  SweepRunner& runner = runner_for(sweep);
  const guess::PatternReport report = guess::find_pattern(runner, shown.value_or(runner.usual_query()));
  if (report.table.stopped) throw Error(*report.table.stopped);
  Json answer = json_of(runner, report);
  for (std::size_t i = 0; i < report.laws.size(); ++i) {
    if (!report.laws[i].cpp.empty()) answer["laws"][i]["file"] = law_file(report.laws[i], report.table.query);
  }
  return answer;
}

Json Session::check(const std::string& sweep, const std::string& claim) {
  SweepRunner& runner = runner_for(sweep);
  const Verdict verdict = check_claim(runner, claim);
  if (verdict.stopped) throw Error(*verdict.stopped);
  Json answer = json_of(runner, verdict);
  for (std::size_t i = 0; verdict.counterexample && i < runner.names().size(); ++i)
    answer["counterexample"][runner.names()[i]] = literal_text(verdict.counterexample->point[i]);
  return answer;
}

Json Session::prove(const std::string& domain, const std::string& claim) {
  if (kIsWebAssembly) throw not_in_web_assembly("proofs, which need Z3");
  SweepRunner& runner = runner_for(domain);
  return json_of(runner, guess::prove_claim(runner, claim));
}

Json Session::exported(const std::string& sweep) { return program_over(opened_, runner_for(sweep), sweep, budget_); }

Json Session::run(const std::string& input, bool may_guess) {
  runner_.reset();
  oracle_.reset();  // the run may need the memory
  return run_input(opened_, input, may_guess, budget_);
}

Json Session::submission(const std::string& input, bool by_law) { return program_for(opened_, input, by_law, budget_); }

}  // namespace zermelo::web
