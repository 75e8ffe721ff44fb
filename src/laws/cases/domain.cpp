#include "laws/cases/domain.hpp"

#include <fmt/format.h>

namespace zermelo::guess {

namespace {

/// Where a default is one number that fills a list or a grid: that each item is that number.
std::optional<std::string> is_filled(const lang::Program& program, const lang::Global& global) {
  if (!global.value || !global.value->body[0].exprs[0].is_literal() || !global.value->result.is_number())
    return std::nullopt;
  std::string loops;
  std::string item = global.name;
  for (const lang::Type* type = &global.type; type->is_plain_list(); type = &type->element()) {
    const std::string whole = std::exchange(item, unused_name(program, "v" + std::to_string(loops.size())));
    loops += fmt::format(" for {} in {}", item, whole);
  }
  return fmt::format("all({} == {}{})", item, global.value->body[0].exprs[0].number, loops);
}

}  // namespace

std::optional<lang::Function> read_condition(lang::Program& program, const std::vector<lang::SweptName>& variables,
                                             const std::string& text) {
  std::optional<lang::Function> test;
  std::string claim = text;
  for (const auto& [name, binding] : variables) {
    if (text != has_its_default(name)) continue;
    test = lang::default_of(program, binding);
    const std::optional<std::string> filled = test ? std::nullopt : is_filled(program, program.global(binding));
    if (!filled) return test;
    claim = *filled;
  }
  unless_refused([&] { test = lang::read_claim(program, claim); });
  return test && !test->effects.query.is_known() ? test : std::nullopt;
}

Domain::Domain(SweepRunner& runner, const Conditions& conditions)
    : variables_(runner.variables()), evaluator_(runner.model().evaluator()), cases_(runner.cases()) {
  evaluator_.allow_steps(UINT64_MAX);
  for (const Condition& condition : conditions) add(runner, condition);
}

void Domain::add(SweepRunner& runner, const Condition& condition) {
  if (std::ranges::count(conditions_, condition.text, &Condition::text) == 0)
    conditions_.push_back({condition, read_condition(runner.program(), variables_, condition.text)});
}

Conditions Domain::conditions() const { return {conditions_.begin(), conditions_.end()}; }

std::vector<const lang::Function*> Domain::tests() const {
  std::vector<const lang::Function*> all;
  for (const Test& condition : conditions_) {
    if (condition.test) all.push_back(&*condition.test);
  }
  return all;
}

void Domain::drop(const std::string& condition) {
  std::erase_if(conditions_, [&](const Condition& each) { return each.text == condition; });
  cases_ = nullptr;
}

std::vector<std::string> Domain::broken_at(const Point& point, std::size_t most) {
  for (std::size_t i = 0; i < variables_.size(); ++i) evaluator_.give(variables_[i].binding, point[i]);
  std::vector<std::string> broken;
  for (const Test& condition : conditions_) {
    bool holds = false;
    unless_refused([&] { holds = condition.test && is_true(evaluator_.run(*condition.test)); });
    if (!holds) broken.push_back(condition.text);
    if (broken.size() == most) break;
  }
  return broken;
}

}  // namespace zermelo::guess
