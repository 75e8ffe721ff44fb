#include "zermelo/rules_solver.hpp"

#include "app/api/call_runner.hpp"
#include "app/api/forms.hpp"
#include "app/api/warnings.hpp"
#include "app/study/drawing.hpp"
#include "app/study/tabulate.hpp"
#include "base/platform/deep_stack.hpp"
#include "base/text.hpp"
#include "engines/game/move_text.hpp"
#include "engines/game/notation.hpp"
#include "engines/kernels/kernels.hpp"
#include "engines/model/compiled_game.hpp"
#include "engines/opening.hpp"
#include "laws/conditions.hpp"
#include "laws/pattern.hpp"

namespace zermelo {

class RulesSolver::State {
 public:
  State(const std::function<GameSource(Budget&)>& find, const Variant& variant, const Options& options)
      : budget(api::limits_of(options)),
        warnings(budget),
        opened_(find(budget), flags_of(variant, options), budget),
        model_(opened_.program, opened_.model, budget),
        game_(model_.game()),
        calls_(*game_, opened_.solver, budget, [this] { return kernel::kernels_for(*game_); }) {}

  template <class Work>
  auto run(const std::string& text, Work work) {
    return on_deep_stack([&] {
      const Position position = read(text);
      return calls_.run([&](Solver& solver) { return work(solver, position); });
    });
  }

  std::int64_t ask(Query query, const std::string& text) {
    return run(text, [&](Solver& solver, const Position& asked) { return solver.ask(query, asked); });
  }

  Choice<NamedMove> named(const Move& move, const Value& value) const {
    return {{move.label.text(), position_text(*game_, move.after), move.points, move.again}, move.part, value};
  }

  std::vector<Choice<NamedMove>> choices(const std::string& text, bool best_only) {
    std::vector<Choice<NamedMove>> all;
    for (const auto& [move, value] : on_deep_stack([&] { return calls_.choices(read(text), best_only); }))
      all.push_back(named(move, value));
    return all;
  }

  PositionView view(const std::string& text, const std::string& moves) {
    const Position position = moves.empty() ? read(text) : after_moves(*game_, read(text), moves, budget);
    PositionView view{
        position_text(*game_, position), {}, position.turn, drawing_of(*opened_.program, game_->packing(), position)};
    for (const Key& part : position.parts) {
      std::ranges::transform(game_->packing().decode(part), std::back_inserter(view.parts.emplace_back()),
                             [](const Datum& field) { return literal_text(field); });
    }
    return view;
  }

  /// Gives `work` a runner and a query.
  template <class Work>
  auto over(const std::string& sweep, const std::string& shown, Work work) {
    return on_deep_stack([&] {
      budget.restart();
      SweepRunner runner(opened_.reopened().program, sweep, opened_.model, opened_.solver, budget);
      const std::optional<Query> query = shown.empty() ? runner.usual_query() : query_named(shown);
      if (!query || (query != Query::Outcome && !is_numeric(*query)))
        throw bad_input("a sweep shows outcome, distance, grundy, margin or misere_grundy, but not '" +
                        abbreviate(shown) + "'");
      return work(runner, *query);
    });
  }

  Budget budget;
  api::Warnings warnings;

 private:
  /// The last call may have been stopped, and an `assert` polls the budget.
  Position read(const std::string& text) {
    budget.restart();
    return opened_.start(*game_, text);
  }

  static GameFlags flags_of(const Variant& variant, const Options& options) {
    GameFlags flags{
        .misere = variant.misere, .no_symmetry = !options.use_symmetry, .trust_symmetry = options.trust_symmetry};
    for (const auto& [name, literal] : variant.params) flags.params.push_back({name, literal, false});
    return flags;
  }

  OpenedGame opened_;
  compile::Model model_;
  std::unique_ptr<compile::CompiledGame> game_;
  api::CallRunner calls_;
};

RulesSolver RulesSolver::open(const std::string& game, const Variant& variant, const Options& options) {
  const auto find = [&](Budget& budget) { return find_game(game, budget); };
  return RulesSolver(on_deep_stack([&] { return std::make_unique<State>(find, variant, options); }));
}

RulesSolver RulesSolver::from_text(const std::string& rules, const Variant& variant, const Options& options) {
  const auto find = [&](Budget&) { return GameSource{{"rules", rules}}; };
  return RulesSolver(on_deep_stack([&] { return std::make_unique<State>(find, variant, options); }));
}

RulesSolver::RulesSolver(std::unique_ptr<State> state) : state_(std::move(state)) {}
RulesSolver::RulesSolver(RulesSolver&& other) noexcept = default;
RulesSolver& RulesSolver::operator=(RulesSolver&& other) noexcept = default;
RulesSolver::~RulesSolver() = default;

Value RulesSolver::value(const std::string& position) {
  return state_->run(position, [](Solver& solver, const Position& asked) { return solver.value(asked); });
}

Outcome RulesSolver::outcome(const std::string& position) {
  return static_cast<Outcome>(state_->ask(Query::Outcome, position));
}
std::int64_t RulesSolver::distance(const std::string& position) { return state_->ask(Query::Distance, position); }
std::int64_t RulesSolver::margin(const std::string& position) { return state_->ask(Query::Margin, position); }
std::int64_t RulesSolver::grundy(const std::string& position) { return state_->ask(Query::Grundy, position); }

CanonicalForm RulesSolver::canonical_form(const std::string& position) {
  return state_->run(position, detail::Forms::of);
}

std::optional<Choice<NamedMove>> RulesSolver::best_move(const std::string& position) {
  const std::vector<Choice<NamedMove>> best = state_->choices(position, true);
  return best.empty() ? std::nullopt : std::optional(best[0]);
}

std::vector<Choice<NamedMove>> RulesSolver::moves(const std::string& position) {
  return state_->choices(position, false);
}

std::vector<Choice<NamedMove>> RulesSolver::best_moves(const std::string& position) {
  return state_->run(position, [&](Solver& solver, const Position& asked) {
    const Value kept = solver.result(asked);
    std::vector<Choice<NamedMove>> best;
    for_each_move_that_keeps(solver, asked, [&](Move move, const Edge& edge) {
      move.after = position_after(solver.rules().traits(), asked, move.part, edge);
      best.push_back(state_->named(move, kept.margin ? kept : Value{kept.outcome}));
    });
    return best;
  });
}

PositionView RulesSolver::view(const std::string& position, const std::string& moves) {
  return on_deep_stack([&] { return state_->view(position, moves); });
}

SweptValues RulesSolver::sweep(const std::string& sweep, const std::string& shown) {
  return state_->over(sweep, shown, [](SweepRunner& runner, Query query) {
    SweptValues swept{name_of(query)};
    const std::optional<Error> limit = for_each_row(runner, query, {}, [&](const Point&, std::int64_t value) {
      if (swept.values.size() > runner.budget().memory_left() / (2 * sizeof value))
        throw runner.budget().out_of_memory();
      swept.values.push_back(value);
    });
    if (limit) throw Error(*limit);
    return swept;
  });
}

std::vector<Law> RulesSolver::laws(const std::string& sweep, const std::string& shown) {
  return state_->over(sweep, shown, [](SweepRunner& runner, Query query) {
    const guess::PatternReport report = guess::find_pattern(runner, query);
    if (report.table.stopped) throw Error(*report.table.stopped);
    if (!report.left_out.empty()) runner.budget().warn("warning: " + report.left_out);
    std::vector<Law> found;
    for (const guess::TriedLaw& law : report.laws)
      found.push_back({name_of(query), law.formula, guess::without_implied(law.domain), !law.proof.empty()});
    return found;
  });
}

Totals RulesSolver::totals(const std::string& position) {
  return state_->run(position, [](Solver& solver, const Position& asked) { return solver.totals(asked, false); });
}

std::vector<std::string> RulesSolver::warnings() const { return state_->warnings.all(); }

void RulesSolver::cancel() { state_->budget.stop(StopReason::Cancel); }

}  // namespace zermelo
