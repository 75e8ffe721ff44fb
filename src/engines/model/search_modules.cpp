#include "engines/model/search_modules.hpp"

#include "analysis/boards/points_left.hpp"
#include "base/text.hpp"
#include "codegen/native/bitboard_source.hpp"
#include "engines/model/model.hpp"
#include "engines/model/module_cache.hpp"
#include "ir/passes/normalise.hpp"
#include "language/writes.hpp"

namespace zermelo::compile {
namespace {

void add_finding(const Budget& budget, const std::string& text) {
  if (budget.explanation() != nullptr) budget.explanation()->add_finding(text);
}

}  // namespace

SymbolicRules::SymbolicRules(Model& model)
    : program(lower::lower_with_preferences(model.program(), model.plan().known)),
      model_(model),
      evaluator_(model.evaluator()) {}

std::optional<symbolic::Rules> SymbolicRules::on(const std::vector<Field>& fields) {
  const bool params_vary = !model_.options().varying.empty() ||
                           (model_.options().with_main && !lang::params_that_main_writes(model_.program()).empty());
  if (!model_.options().uses_analyses || fields.empty() || params_vary) return std::nullopt;
  const auto global = [this](const ir::Expr& expr) {
    const auto index = static_cast<std::size_t>(expr.id);
    try {
      return expr.is(ir::Op::Param) ? evaluator_.param(index) : evaluator_.constant(index);
    } catch (const Error&) {
      model_.budget().poll();
      throw symbolic::Unsupported{};
    }
  };
  return symbolic::Rules{program, fields, model_.traits().stuck, global, model_.budget()};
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

void SearchModules::note_obstacle(const symbolic::Unsupported& obstacle) const {
  if (model_.budget().explanation() == nullptr) return;
  model_.budget().explanation()->add_obstacle(
      fmt::format("{}the rules are not made into bitboards, because of {}",
                  obstacle.at.is_known() ? fmt::format("line {}: ", obstacle.at.line) : "",
                  obstacle.construct == "the rules" ? "what they do there" : obstacle.construct));
}

const SearchModules::Board* SearchModules::board() {
  if (board_) return *board_ ? &**board_ : nullptr;
  std::optional<Board> found;
  try {
    if (const std::optional<symbolic::Rules> known = rules(); known && !rules_.program.splits) {
      symbolic::Derivation derived = symbolic::derive_bitboards(*known);
      symbolic::BoardSymmetries symmetries = symbolic::symmetries_of(derived, model_.budget());
      Board& made = found.emplace(Board{std::move(derived.rules), std::move(symmetries), {}, {}});
      made.packing = symbolic::as_packing_game(made.rules, made.symmetries.group);
      if (made.packing && !emit::has_few_shapes(*made.packing)) made.packing.reset();
      made.source = emit::bitboard_source(made.rules, made.symmetries.group);
    }
  } catch (const symbolic::Unsupported& obstacle) {
    note_obstacle(obstacle);
  } catch (const Error& error) {
    if (!model_.budget().is_out_of_memory(error)) throw;
  }
  board_ = std::move(found);
  return board();
}

const symbolic::PackingGame* SearchModules::packing() {
  if (rules_.program.scoring || rules_.program.moves_again || !rules_.program.endings.empty() ||
      model_.traits().stuck != Outcome::Lose)
    return nullptr;
  const Board* found = board();
  return found != nullptr && found->packing ? &*found->packing : nullptr;
}

/// All that a proof of the symmetries rests on.
std::string SearchModules::key_of_the_proof() const {
  std::string sizes;
  for (const Field& field : fields_) sizes += fmt::format(" {}x{}", field.shape.size, field.shape.columns);
  return fmt::format("symmetries {}{}\n{}", model_.options().misere, sizes, model_.identity());
}

bool SearchModules::are_symmetries_proved(symbolic::ProofEffort effort) {
  if (are_symmetries_proved_ || spent_on_symmetries_ >= effort) return are_symmetries_proved_;
  const std::optional<symbolic::Rules> known = rules();
  const std::string key = known ? key_of_the_proof() : "";
  if (known && cached_text(key)) {
    add_finding(model_.budget(), "the symmetries were proved in an earlier run");
    return are_symmetries_proved_ = true;
  }
  const bool is_quick = effort == symbolic::ProofEffort::Quick;
  try {
    are_symmetries_proved_ = known && (symbolic::are_symmetries_proved(*known, effort) ||
                                       (board() != nullptr && board()->symmetries.has_all_the_declared));
  } catch (const Error& error) {
    if (!model_.budget().is_out_of_memory(error)) throw;
  }
  spent_on_symmetries_ = effort;
  if (are_symmetries_proved_ && !is_quick) cache_text(key, "proved");
  if (are_symmetries_proved_) {
    add_finding(model_.budget(), is_quick ? "the symmetries are proved" : "the symmetries are proved by a longer try");
  } else {
    add_finding(model_.budget(), is_quick ? "the symmetries are not proved by a quick try; without a proof, a search "
                                            "does without them, and a count or a table checks every class"
                                          : "the symmetries are not proved by a longer try either");
  }
  return are_symmetries_proved_;
}

bool SearchModules::are_symmetries_cell_by_cell() {
  const std::optional<symbolic::Rules> known = rules();
  return known && symbolic::are_symmetries_cell_by_cell(*known);
}

std::shared_ptr<const vm::Binary> SearchModules::compiled(const std::string& finding,
                                                          const std::function<emit::Translation()>& translate) {
  std::shared_ptr<const vm::Binary>& binary = by_finding_[finding];
  if (binary) return binary;
  add_finding(model_.budget(), finding);
  return binary = NativeModule(model_.toolchain(), translate).wait();
}

std::shared_ptr<const vm::Binary> SearchModules::for_placement() {
  const symbolic::Placement& game = *placement();
  return compiled(fmt::format("a placement game with {} and {} winning sets{}", game.winning_sets[0].size(),
                              game.winning_sets[1].size(),
                              game.has_one_winner   ? ", in which a full board has just one winner"
                              : game.has_supports() ? ", in which stones rest on one another"
                                                    : ""),
                  [&] { return emit::translate_search(game); });
}

std::shared_ptr<const vm::Binary> SearchModules::for_packing() {
  return compiled("moves only ever disappear, so those that are safe and those that are left bound the outcome",
                  [&] { return emit::translate_search(*packing()); });
}

std::shared_ptr<const vm::Binary> SearchModules::for_couples() {
  return compiled(fmt::format("moves only ever disappear, so the board falls into parts{}",
                              packing()->stride > 0 ? ", which are the same games wherever they lie" : ""),
                  [&] { return emit::translate_couples(*packing()); });
}

std::shared_ptr<const vm::Binary> SearchModules::for_bitboards() {
  const Board& found = *board();
  return compiled(
      fmt::format("the rules are bitboards of {}, with {} proved", counted(found.rules.cells.size(), "cell"),
                  found.symmetries.group.empty() ? "no symmetry"
                                                 : fmt::format("{} symmetries", found.symmetries.group.size() + 1)),
      [&] { return emit::search_module(found.source.value_or(""), "search_module<BitboardRules<Found>>"); });
}

NativeModule* SearchModules::for_moves() {
  const Board* found = moves_ ? nullptr : board();
  if (found == nullptr || !found->source) return moves_.get();
  add_finding(model_.budget(),
              fmt::format("the moves are made on bitboards of {}", counted(found->rules.cells.size(), "cell")));
  moves_ = std::make_unique<NativeModule>(model_.toolchain(),
                                          [source = *found->source, is_annotated = model_.traits().annotated()] {
                                            return emit::board_module(source, is_annotated);
                                          });
  moves_->start();
  return moves_.get();
}

std::shared_ptr<const vm::Binary> SearchModules::for_keys(unsigned words) {
  std::shared_ptr<const vm::Binary>& binary = by_key_words_[words];
  if (binary) return binary;
  emit::SearchPlan plan{words};
  if (const std::optional<symbolic::Rules> known = rules(); known && rules_.program.scoring)
    plan.points_left = symbolic::fields_that_bound_margin(*known);
  std::vector<std::string> names;
  for (const std::size_t field : plan.points_left) names.push_back("'" + rules_.program.fields[field].name + "'");
  if (!names.empty()) add_finding(model_.budget(), "the margin is at most what is left in " + join(names, " and "));
  ir::Program program = rules_.program;
  analysis::Findings unused;
  if (model_.options().uses_analyses) {
    analysis::speed_up_moves(program, unused);
    ir::specialise_helpers(program);
  }
  const auto translate = [&] { return emit::translate_search(model_.program(), program, model_.plan().layout, plan); };
  return binary = NativeModule(model_.toolchain(), translate).wait();
}

}  // namespace zermelo::compile
