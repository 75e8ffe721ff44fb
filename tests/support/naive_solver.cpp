#include "support/naive_solver.hpp"

#include <set>

namespace zermelo::test {

NaiveSolver::NaiveSolver(const Graph& graph, State root) : graph_(graph), root_(std::move(root)) {
  std::ranges::sort(root_.first);
  explore(root_);
  if (!graph.traits.scoring) solve_by_rounds();
  solve_from_the_leaves();
}

void NaiveSolver::explore(const State& state) {
  if (steps_.contains(state)) return;
  std::vector<Step>& steps = steps_[state];
  const auto& [parts, turn] = state;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const GraphMove& move :
         graph_.vertices[static_cast<std::size_t>(parts[i])].moves[static_cast<std::size_t>(turn)]) {
      State to{parts, graph_.turn_after(turn, move)};
      to.first.erase(to.first.begin() + static_cast<std::ptrdiff_t>(i));
      to.first.insert(to.first.end(), move.parts.begin(), move.parts.end());
      std::ranges::sort(to.first);
      steps.push_back({to, &move});
    }
  }
  for (const Step& step : steps) explore(step.to);
}

std::int64_t NaiveSolver::result_of(const State& state) const {
  return graph_.vertices[state.first.empty() ? 0 : static_cast<std::size_t>(state.first[0])].result;
}

/// Round d finds the positions that are decided in exactly d moves.
void NaiveSolver::solve_by_rounds() {
  for (const auto& [state, steps] : steps_) {
    const auto outcome = steps.empty() ? static_cast<Outcome>(result_of(state)) : Outcome::Draw;
    values_[state] = {outcome, outcome == Outcome::Draw ? -1 : 0};
  }
  for (std::int64_t round = 1, found = 1; found > 0; ++round) {
    found = 0;
    const std::map<State, Value> known = values_;
    for (const auto& [state, steps] : steps_) {
      if (steps.empty() || known.at(state).outcome != Outcome::Draw) continue;
      Outcome best = Outcome::Lose;
      for (const Step& step : steps)
        best = std::max(best, step.move->again ? known.at(step.to).outcome : -known.at(step.to).outcome);
      if (best == Outcome::Draw) continue;
      values_[state] = {best, round};
      ++found;
    }
  }
}

void NaiveSolver::solve_from_the_leaves() {
  for (bool found = true; found;) {
    found = false;
    for (const auto& [state, steps] : steps_) {
      Value& value = values_[state];
      if (value.grundy ||
          !std::ranges::all_of(steps, [&](const Step& step) { return values_[step.to].grundy.has_value(); }))
        continue;
      std::set<std::int64_t> reached;
      std::int64_t best = steps.empty() ? result_of(state) : INT64_MIN;
      for (const Step& step : steps) {
        reached.insert(values_[step.to].grundy.value());
        best = std::max(best, step.move->points + (step.move->again ? 1 : -1) * values_[step.to].margin.value_or(0));
      }
      if (graph_.traits.scoring) value = {.outcome = outcome_of_margin(best), .margin = best};
      for (value.grundy = 0; reached.contains(*value.grundy);) ++*value.grundy;
      found = true;
    }
  }
}

}  // namespace zermelo::test
