#include "engines/solved_values.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/whole_game.hpp"

namespace zermelo {

SolvedValues::SolvedValues(Ruleset& rules, SolverOptions options, Budget& budget, std::unique_ptr<Kernels> kernels)
    : rules_(rules), budget_(budget), options_(std::move(options)) {
  // A kernel may find symmetries that are not declared.
  const SymmetryUse in_kernels = options_.symmetry_for_values();
  may_find_symmetries_ = options_.use_symmetry;
  options_.use_symmetry = options_.use_symmetry && rules.symmetry_count() > 0;
  if (options_.table) lookup_ = lookup_in(options_.table, rules, options_.trusts_symmetry, budget);
  if (std::optional<HeapRule> rule = rules.heap_rule(); rule && rules.traits().why_no_grundy.empty() && !lookup_)
    heaps_.emplace(std::move(*rule), budget);
  if (!heaps_ && !lookup_ && !rules.traits().may_be_endless) kernels_ = std::move(kernels);
  if (kernels_) search_kernel_ = kernels_->search_kernel(in_kernels, options_.checkpoint.get());
}

bool SolvedValues::is_tabulated(Query query, Word key) const {
  return heaps_ && key < zr::kLongKey && heaps_->knows(key) && part_of(value_of_grundy(0), query);
}

std::optional<std::int64_t> SolvedValues::known(Query query, KeyView key) {
  if (is_tabulated(query, key.head())) return part_of(value_of_grundy(heaps_->grundy(key.head())), query);
  return kernels_ && is_held_in_value(query) ? kernels_->known(query, key) : std::nullopt;
}

std::size_t SolvedValues::known_run(Query query, Word first, std::span<std::int64_t> values) {
  if (kernels_ && is_held_in_value(query)) return kernels_->known_run(query, first, values);
  std::size_t count = 0;
  for (; count < values.size() && is_tabulated(query, first + count); ++count)
    values[count] = part_of(value_of_grundy(heaps_->grundy(first + count)), query).value();
  return count;
}

std::optional<Value> SolvedValues::look_up(const Position& position) const {
  const std::optional<Value> value = lookup_ ? lookup_->value(position) : std::nullopt;
  if (value || !options_.table) return value;
  throw bad_input(fmt::format("the position {} is missing from the table", abbreviate(position_text(rules_, position))))
      .hint(
          "a table holds what can be reached from its root: build one from this position, or solve the rules "
          "themselves");
}

Game& SolvedValues::parts() {
  if (!options_.use_symmetry) return rules_;
  if (!symmetric_) symmetric_ = std::make_unique<SymmetricGame>(rules_, budget_, options_.symmetry_for_values());
  return *symmetric_;
}

bool SolvedValues::merges_images() {
  parts();
  return symmetric_ && symmetric_->merges();
}

SumGame& SolvedValues::sums() {
  // A part waits through both players' turns, so a symmetry that holds for one of them is no use.
  if (!sums_)
    sums_ = std::make_unique<SumGame>(rules_, rules_.symmetries_read_turn() ? rules_ : parts(),
                                      SumGame::DeadParts::Drop, budget_);
  return *sums_;
}

/// The kernel lays the regions out on one board again, which is sure to be possible only if none has been turned.
SumGame& SolvedValues::searched_sums() {
  if (!search_kernel_ || !rules_.traits().splits) return sums();
  if (!unturned_sums_) unturned_sums_ = std::make_unique<SumGame>(rules_, rules_, SumGame::DeadParts::Drop, budget_);
  return *unturned_sums_;
}

const Key& SolvedValues::canonical(KeyView key) {
  key_.assign(key.begin(), key.end());
  if (options_.use_symmetry) parts().canonicalize(key_);
  return key_;
}

Engine& SolvedValues::exhaustive(Engines& engines, Game& game, Query kind) {
  if (!engines.game) engines.game = std::make_unique<MeteredGame>(game, meter_);
  if (!engines.exhaustive) engines.exhaustive = make_engine(kind, *engines.game, budget_);
  return *engines.exhaustive;
}

std::optional<Value> SolvedValues::by_kernel(const Kernels::Request& request, const Key& part) {
  if (options_.use_symmetry) canonical(part);  // kernels use no symmetry, but a false one is an error in every engine
  return kernels_->solve(request, part, meter_);
}

Engine& SolvedValues::minimax(const Position& position) {
  const Query kind = rules_.traits().scoring ? Query::Margin : Query::Outcome;
  return is_single(position) ? exhaustive(singles_, parts(), kind) : exhaustive(bags_, sums(), kind);
}

Value SolvedValues::by_minimax(const Position& position) {
  Engine& engine = minimax(position);
  const std::optional<Value> value =
      engine.solve(is_single(position) ? canonical(position.parts[0]) : sums().key_of(position));
  if (!value) throw scoring_cycle(engine);
  return *value;
}

std::uint64_t SolvedValues::rank(const Position& position) {
  return minimax(position).rank(is_single(position) ? canonical(position.parts[0]) : sums().key_of(position));
}

AlphaBeta& SolvedValues::alpha_beta(const Position& position) {
  const bool single = is_single(position);
  std::unique_ptr<AlphaBeta>& search = (single ? singles_ : bags_).alpha_beta;
  if (search) return *search;
  search = std::make_unique<AlphaBeta>(single ? static_cast<Game&>(rules_) : searched_sums(),
                                       single && merges_images() ? symmetric_.get() : nullptr, meter_, budget_);
  constexpr std::uint64_t kWorkForAMove = 128;  // so that the general search gets about as long as the first share
  if (may_suit_search_kernel(position)) search->use_kernel(*search_kernel_, options_.first_share / kWorkForAMove);
  return *search;
}

Key SolvedValues::search_key(const Position& position) {
  return is_single(position) ? position.parts[0] : searched_sums().key_of(position);
}

Totals SolvedValues::solve_whole(const Position& root, bool all, SymmetryUse symmetry) {
  if (!options_.table) lookup_.reset();
  WholeGame whole = solve_whole_game({rules_, symmetry, root, all}, budget_);
  if (!options_.table) lookup_ = std::move(whole.lookup);
  return whole.totals;
}

void SolvedValues::solve_all_under(const Position& root) {
  SymmetryUse symmetry = options_.symmetry_for_values();
  if (symmetry == SymmetryUse::IfProved) rules_.prove_symmetries_at_length();
  if (!zermelo::merges_images(rules_, symmetry)) symmetry = SymmetryUse::None;
  const bool may_find = may_find_symmetries_ && is_single(root) && symmetry != SymmetryUse::Trusted;
  const std::unique_ptr<Ruleset> richer =
      may_find ? rules_.with_found_symmetries(symmetry != SymmetryUse::None) : nullptr;
  lookup_.reset();
  lookup_ =
      solve_whole_game({richer ? *richer : rules_, richer ? SymmetryUse::IfProved : symmetry, root}, budget_).lookup;
}

void SolvedValues::assume_grundy(KeyView key, std::uint32_t value) {
  grundy_engine().assume(canonical(key), GrundyAlgebra::without_distance(value));
}

bool SolvedValues::has_minimax_met_cycle() const {
  return std::ranges::any_of(std::array{&singles_, &bags_}, [](const Engines* engines) {
    return engines->exhaustive && engines->exhaustive->has_met_cycle();
  });
}

void SolvedValues::forget_exhaustive() {
  for (Engines* engines : {&grundy_, &singles_, &bags_}) engines->exhaustive.reset();
  if (kernels_) kernels_->forget();
}

void SolvedValues::forget_alpha_beta() {
  for (Engines* engines : {&singles_, &bags_}) engines->alpha_beta.reset();
  if (search_kernel_) search_kernel_->forget();
}

bool is_past_search(const Ruleset& rules, const Position& position) {
  constexpr std::uint64_t kLargestSplit = 1 << 12;
  constexpr std::uint64_t kLongestGame = 1 << 24;
  const std::optional<HeapRule> rule = rules.heap_rule();
  return rule && std::ranges::any_of(position.parts, [&](const Key& part) {
           return KeyView(part).is_short() &&
                  (rule->cuts.empty() ? !rule->takes.empty() && part[0] / rule->takes[0] > kLongestGame
                                      : part[0] > kLargestSplit);
         });
}

}  // namespace zermelo
