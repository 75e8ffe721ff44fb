#include "engines/oracle.hpp"

#include "engines/best_moves.hpp"
#include "engines/kernels/kernels.hpp"
#include "engines/model/position_values.hpp"

namespace zermelo {
namespace {

std::size_t item_count(const std::vector<Datum>& values) {
  std::size_t count = 0;
  for (const Datum& value : values) count += value.weight();
  return count;
}

SolverOptions with_values_of(compile::Model& model, SolverOptions options) {
  if (!options.calculator) options.calculator = [&model] { return model.values().calculator(); };
  return options;
}

}  // namespace

Oracle::Oracle(compile::Model& model, vm::Evaluator& params, const SolverOptions& options)
    : program(model.program()),
      game(model.game(params)),
      solver(*game, with_values_of(model, options), model.budget(), kernel::kernels_for(*game)) {
  vm::Evaluator given = model.evaluator();
  if (options.table && model.rule_params(params) != model.rule_params(given)) {
    throw bad_input("positions under these params are missing from the table")
        .hint("a table is for one set of params: use the rules themselves");
  }
}

Datum Oracle::value(Query query, const Datum& position, Guesses* guesses) {
  const Position asked = compile::position_from(game->packing(), position);
  if (query == Query::Value) return game->model().values().word_of(solver.form(asked));
  return {guesses != nullptr ? guesses->ask(*this, query, asked) : solver.ask(query, asked),
          is_numeric(query) ? Datum::Kind::Int : Datum::Kind::Outcome};
}

Datum Oracle::answer(lang::Builtin query, const Datum& position, bool needs_positions, Guesses* guesses) {
  using lang::Builtin;
  const Packing& packing = game->packing();
  const Position asked = compile::position_from(packing, position);
  solver.check_sum(asked);
  if (query == Builtin::At || query == Builtin::Parts) return compile::position_value(packing, asked);
  std::vector<Datum> moves;
  const auto add = [&](Move move, const Edge& edge) {
    if (needs_positions) move.after = position_after(game->traits(), asked, move.part, edge);
    moves.push_back(compile::move_value(program, packing, move));
  };
  if (query == Builtin::Moves) {
    for_each_move(*game, asked, solver.budget(), SIZE_MAX, add);
  } else if (guesses != nullptr) {
    guesses->for_each_move_that_keeps(*this, asked, add);
  } else {
    for_each_move_that_keeps(solver, asked, add);
  }
  return Datum::list(std::move(moves));
}

/// A board whose size is swept gets the code that `-p` would give it. Each size is compiled by itself, so once many
/// have been, the rest share the general code. So do trials, which are small.
compile::Model& Oracles::model_for(vm::Evaluator& params) {
  constexpr std::size_t kMostSizes = 256;
  constexpr std::ptrdiff_t kMostCompiled = 8;
  if (options_.table || model_.budget().is_on_trial()) return model_;
  std::vector<Datum> size;
  for (const int param : model_.size_params(params)) size.push_back(params.param(static_cast<std::size_t>(param)));
  if (size.empty()) return model_;
  if (const auto known = sized_.find(size); known != sized_.end()) return *known->second;
  const auto is_compiled = [](const auto& entry) {
    return entry.second->general_work >= entry.second->options().work_before_kernels;
  };
  if (sized_.size() >= kMostSizes || std::ranges::count_if(sized_, is_compiled) >= kMostCompiled) return model_;
  return *sized_.emplace(std::move(size), std::make_unique<compile::Model>(model_, params)).first->second;
}

Oracle& Oracles::under(vm::Evaluator& params) {
  std::vector<Datum> values = model_.rule_params(params);
  if (const auto known = index_.find(values); known != index_.end()) {
    recent_.splice(recent_.begin(), recent_, known->second);
    return *recent_.front().second;
  }
  constexpr std::size_t kMostKept = 1024;
  const Budget& budget = model_.budget();
  const std::uint64_t most_memory = std::min<std::uint64_t>(budget.memory_limit() / 8, 128 << 20);
  while (!recent_.empty() && (recent_.size() >= kMostKept || budget.memory_used() + 64 * param_items_ > most_memory)) {
    param_items_ -= item_count(recent_.back().first);
    index_.erase(recent_.back().first);
    recent_.pop_back();
  }
  recent_.emplace_front(values, std::make_unique<Oracle>(model_for(params), params, options_));
  param_items_ += item_count(values);
  index_.emplace(std::move(values), recent_.begin());
  return *recent_.front().second;
}

}  // namespace zermelo
