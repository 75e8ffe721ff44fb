#include "engines/model/search_modules.hpp"

#include "analysis/boards/points_left.hpp"
#include "analysis/boards/symmetry.hpp"
#include "base/text.hpp"
#include "engines/model/model.hpp"
#include "language/writes.hpp"

namespace zermelo::compile {
namespace {

void add_finding(const Budget& budget, const std::string& text) {
  if (budget.explanation() != nullptr) budget.explanation()->add_finding(text);
}

}  // namespace

SearchModules::SearchModules(Model& model)
    : model_(model),
      program_(lower::lower_with_preferences(model.program(), model.plan().known)),
      evaluator_(model.evaluator()) {}

std::optional<symbolic::Rules> SearchModules::rules() {
  const std::optional<Packing>& packing = model_.plan().layout.packing;
  const bool params_vary = !model_.options().varying.empty() ||
                           (model_.options().with_main && !lang::params_that_main_writes(model_.program()).empty());
  if (!model_.options().uses_analyses || !packing || params_vary) return std::nullopt;
  const auto global = [this](const ir::Expr& expr) {
    const auto index = static_cast<std::size_t>(expr.id);
    try {
      return expr.is(ir::Op::Param) ? evaluator_.param(index) : evaluator_.constant(index);
    } catch (const Error&) {
      model_.budget().poll();
      throw symbolic::Unsupported{};
    }
  };
  return symbolic::Rules{program_, packing->fields(), model_.traits().stuck, global, model_.budget()};
}

const symbolic::Placement* SearchModules::placement() {
  if (!placement_) {
    const std::optional<symbolic::Rules> known = rules();
    try {
      placement_ = known ? symbolic::as_placement(*known) : std::nullopt;
    } catch (const Error& error) {
      if (!model_.budget().is_out_of_memory(error)) throw;
      placement_.emplace();
    }
  }
  return *placement_ ? &**placement_ : nullptr;
}

bool SearchModules::are_symmetries_proved() {
  if (are_symmetries_proved_) return *are_symmetries_proved_;
  const std::optional<symbolic::Rules> known = rules();
  try {
    are_symmetries_proved_ = known && symbolic::are_symmetries_proved(*known);
  } catch (const Error& error) {
    if (!model_.budget().is_out_of_memory(error)) throw;
    are_symmetries_proved_ = false;
  }
  add_finding(model_.budget(), *are_symmetries_proved_
                                   ? "the symmetries are proved"
                                   : "the symmetries are not proved, so a search does without them, and a count or a "
                                     "table checks every class");
  return *are_symmetries_proved_;
}

std::shared_ptr<const vm::Binary> SearchModules::for_placement() {
  std::shared_ptr<const vm::Binary>& binary = binaries_[0];
  if (binary) return binary;
  const symbolic::Placement& game = *placement();
  add_finding(model_.budget(), fmt::format("a placement game with {} and {} winning sets{}",
                                           game.winning_sets[0].size(), game.winning_sets[1].size(),
                                           game.has_one_winner   ? ", in which a full board has just one winner"
                                           : game.has_supports() ? ", in which stones rest on one another"
                                                                 : ""));
  return binary = NativeModule(model_.toolchain(), [&] { return emit::translate_search(game); }).wait();
}

std::shared_ptr<const vm::Binary> SearchModules::for_keys(unsigned words) {
  std::shared_ptr<const vm::Binary>& binary = binaries_[words];
  if (binary) return binary;
  emit::SearchPlan plan{words};
  if (const std::optional<symbolic::Rules> known = rules(); known && program_.scoring)
    plan.points_left = symbolic::fields_that_bound_margin(*known);
  std::vector<std::string> names;
  for (const std::size_t field : plan.points_left) names.push_back("'" + program_.fields[field].name + "'");
  if (!names.empty()) add_finding(model_.budget(), "the margin is at most what is left in " + join(names, " and "));
  ir::Program program = program_;
  analysis::Findings unused;
  if (model_.options().uses_analyses) analysis::speed_up_moves(program, unused);
  const auto translate = [&] { return emit::translate_search(model_.program(), program, model_.plan().layout, plan); };
  return binary = NativeModule(model_.toolchain(), translate).wait();
}

}  // namespace zermelo::compile
