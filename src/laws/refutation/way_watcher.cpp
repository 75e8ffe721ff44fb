#include "laws/refutation/way_watcher.hpp"

#include "language/limits.hpp"
#include "laws/cases/trials.hpp"

namespace zermelo::guess {

WayWatcher::WayWatcher(SweepRunner& runner)
    : runner_(runner), marked_(runner), evaluator_(marked_.program, runner.budget()) {
  vm::Evaluator given = runner.model().evaluator();
  for (std::size_t i = 0; i < marked_.program.params.size(); ++i) {
    if (is_given(runner.model(), marked_.program.params[i])) evaluator_.set_param(i, given.param(i));
  }
  evaluator_.watch([this](const Datum& way) {
    taken_.insert(static_cast<std::size_t>(way.number()));
    return true;
  });
}

bool WayWatcher::run(std::uint64_t steps, const std::function<void()>& task) {
  evaluator_.allow_steps(steps);
  bool is_valid = false;
  const bool has_ended = runner_.budget().attempt(allowance_for(steps), [&] { is_valid = unless_refused(task); });
  steps_done_ += steps - evaluator_.steps_left();
  return has_ended && is_valid;
}

void WayWatcher::go_to(const Point& point) {
  bool has_new_params = point_.empty();
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (!point_.empty() && point[i] == point_[i]) continue;
    const lang::Binding& variable = runner_.variables()[i].binding;
    evaluator_.give(variable, point[i]);
    has_new_params = has_new_params || variable.is(lang::Binding::Kind::Param);
  }
  point_ = point;
  if (!has_new_params) return;
  taken_.clear();
  for (const int constant : marked_.consts)
    run(lang::kConstantSteps, [&] { evaluator_.constant(static_cast<std::size_t>(constant)); });
  for (const lang::Function* definition : marked_.defaults)
    run(lang::kConstantSteps, [&] { evaluator_.run(*definition); });
  taken_by_params_ = taken_;
}

std::set<std::size_t> WayWatcher::taken_at(const Point& point, bool is_stuck, std::uint64_t steps) {
  go_to(point);
  taken_ = taken_by_params_;
  const lang::Program& rules = marked_.program;
  bool is_over = false;
  for (const lang::Ending& ending : rules.endings) {
    if (!is_over && !run(steps, [&] { is_over = is_true(evaluator_.run(ending.condition)); })) return taken_;
  }
  for (const lang::Function& move : rules.moves) {
    if (!is_over) run(steps, [&] { evaluator_.try_move(move); });
  }
  if (rules.final_points && (is_over || is_stuck)) run(steps, [&] { evaluator_.run(*rules.final_points); });
  if (rules.stuck_if && is_stuck && !is_over) run(steps, [&] { evaluator_.run(*rules.stuck_if); });
  return taken_;
}

}  // namespace zermelo::guess
