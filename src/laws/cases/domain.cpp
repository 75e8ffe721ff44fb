#include "laws/cases/domain.hpp"

#include "laws/conditions.hpp"

namespace zermelo::guess {

std::optional<lang::Function> read_condition(lang::Program& program, const std::vector<lang::SweptName>& variables,
                                             const std::string& text) {
  for (const auto& [name, binding] : variables) {
    if (text == has_its_default(name)) return lang::default_of(program, binding);
  }
  std::optional<lang::Function> test;
  unless_refused([&] { test = lang::read_claim(program, text); });
  return test && !test->effects.query.is_known() ? test : std::nullopt;
}

Domain::Domain(SweepRunner& runner, const std::vector<std::string>& conditions)
    : variables_(runner.variables()), evaluator_(runner.model().evaluator()) {
  evaluator_.allow_steps(UINT64_MAX);
  for (const std::string& text : conditions) add(runner, text);
}

void Domain::add(SweepRunner& runner, const std::string& condition) {
  if (std::ranges::count(conditions_, condition, &Condition::text) == 0)
    conditions_.push_back({condition, read_condition(runner.program(), variables_, condition)});
}

std::vector<std::string> Domain::conditions() const {
  std::vector<std::string> texts;
  texts.reserve(conditions_.size());
  for (const Condition& condition : conditions_) texts.push_back(condition.text);
  return texts;
}

std::vector<const lang::Function*> Domain::tests() const {
  std::vector<const lang::Function*> all;
  for (const Condition& condition : conditions_) {
    if (condition.test) all.push_back(&*condition.test);
  }
  return all;
}

void Domain::drop(const std::string& condition) {
  std::erase_if(conditions_, [&](const Condition& each) { return each.text == condition; });
}

std::vector<std::string> Domain::broken_at(const Point& point, std::size_t most) {
  for (std::size_t i = 0; i < variables_.size(); ++i) evaluator_.give(variables_[i].binding, point[i]);
  std::vector<std::string> broken;
  for (const Condition& condition : conditions_) {
    bool holds = false;
    unless_refused([&] { holds = condition.test && is_true(evaluator_.run(*condition.test)); });
    if (!holds) broken.push_back(condition.text);
    if (broken.size() == most) break;
  }
  return broken;
}

}  // namespace zermelo::guess
