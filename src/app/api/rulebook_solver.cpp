
#include "app/api/call_runner.hpp"
#include "app/api/forms.hpp"
#include "app/api/rulebook_game.hpp"

namespace zermelo::detail {

class RulebookSolver::State {
 public:
  State(std::unique_ptr<Rulebook> rulebook, const Features& features, const Options& options)
      : budget(api::limits_of(options)),
        game(std::move(rulebook), features, budget),
        inquiry(game, {.use_symmetry = options.use_symmetry, .trusts_symmetry = options.trust_symmetry}, budget) {}

  Budget budget;
  api::RulebookGame game;
  api::CallRunner inquiry;
};

RulebookSolver::RulebookSolver(std::unique_ptr<Rulebook> rulebook, const Features& features, const Options& options)
    : state_(std::make_unique<State>(std::move(rulebook), features, options)) {}
RulebookSolver::RulebookSolver(RulebookSolver&& other) noexcept = default;
RulebookSolver& RulebookSolver::operator=(RulebookSolver&& other) noexcept = default;
RulebookSolver::~RulebookSolver() = default;

Value RulebookSolver::value(const NumberedSum& position) {
  return state_->inquiry.run([&](Solver& solver) { return solver.value(state_->game.position_of(position)); });
}

std::int64_t RulebookSolver::grundy(const NumberedSum& position) {
  return state_->inquiry.run(
      [&](Solver& solver) { return solver.ask(Query::Grundy, state_->game.position_of(position)); });
}

CanonicalForm RulebookSolver::canonical_form(const NumberedSum& position) {
  return state_->inquiry.run([&](Solver& solver) { return Forms::of(solver, state_->game.position_of(position)); });
}

std::vector<Choice<std::size_t>> RulebookSolver::choices(const NumberedSum& position, bool best_only) {
  std::vector<Choice<std::size_t>> numbered;
  for (const auto& [move, value] : state_->inquiry.choices(state_->game.position_of(position), best_only))
    numbered.push_back({move.label.rule, move.part, value});
  return numbered;
}

Totals RulebookSolver::totals(const NumberedSum& position) {
  return state_->inquiry.run([&](Solver& solver) { return solver.totals(state_->game.position_of(position), false); });
}

void RulebookSolver::cancel() { state_->budget.stop(StopReason::Cancel); }

}  // namespace zermelo::detail
