#pragma once

#include "engines/game/kernels.hpp"
#include "engines/heaps/sequence.hpp"
#include "engines/search/alpha_beta.hpp"
#include "engines/search/engine.hpp"
#include "engines/search/theories.hpp"
#include "engines/table_lookup.hpp"

namespace zermelo {

struct SolverOptions {
  bool use_symmetry = true;
  /// If given, values come from here and nothing is solved.
  std::shared_ptr<const table::Table> table = {};
  /// The measure of the scheduler's head starts. The values do not depend on it.
  std::uint64_t first_share = 1 << 23;
  /// Gives where canonical forms are kept, if that is shared with other solvers.
  std::function<std::shared_ptr<cgt::Calculator>()> calculator = {};
  /// Uses the symmetries though they are neither proved nor checked in full.
  bool trusts_symmetry = false;
  /// Leaves the scheduler no choice, so that its work can be compared with one method's.
  std::optional<Method> only_method = {};
  /// No Grundy value is wanted beside an outcome, so an impartial game may be pruned at once.
  bool is_weak = false;
  /// Where a search keeps what it has proved.
  std::shared_ptr<SearchCheckpoint> checkpoint = {};

  SymmetryUse symmetry_for_values() const { return symmetry_or(SymmetryUse::IfProved); }
  /// Totals and tables have one position for each class, so they cannot do without a symmetry that has no proof.
  SymmetryUse symmetry_for_classes() const { return symmetry_or(SymmetryUse::Checked); }
  SymmetryUse symmetry_or(SymmetryUse untrusted) const {
    if (!use_symmetry) return SymmetryUse::None;
    return trusts_symmetry ? SymmetryUse::Trusted : untrusted;
  }
};

/// All that has been solved of one game, each value in the engine that found it. An engine is made when it is first
/// asked. This class never chooses among them: see scheduler.hpp.
class SolvedValues {
 public:
  SolvedValues(Ruleset& rules, SolverOptions options, Budget& budget, std::unique_ptr<Kernels> kernels);

  Ruleset& rules() const { return rules_; }
  Budget& budget() const { return budget_; }
  const SolverOptions& options() const { return options_; }
  /// Every engine charges its work to this, and throws Meter::Spent when it runs out.
  Meter& meter() { return meter_; }
  bool is_single(const Position& position) const { return position.parts.size() == 1 && !rules_.traits().splits; }

  /// Whether the kernel that searches may be given it: it is one part, or else regions that may fit on one board.
  bool may_suit_search_kernel(const Position& position) const {
    return search_kernel_ && (rules_.traits().splits || position.parts.size() == 1);
  }

  // The games that the engines solve, and the key that stands for a part in the first.
  Game& parts();
  SumGame& sums();
  bool merges_images();
  const Key& canonical(KeyView key);

  // Values that take no work.
  /// Whether the heap sequence holds this key, and so every smaller one too.
  bool is_tabulated(Query query, Word key) const;
  std::optional<std::int64_t> known(Query query, KeyView key);
  /// The same for the short keys from `first` on, as far as they are in a flat array. Returns how many it gave.
  std::size_t known_run(Query query, Word first, std::span<std::int64_t> values);
  /// From a table, or from a game that was solved whole. A position that a given table lacks is an error.
  std::optional<Value> look_up(const Position& position) const;
  /// Whether values are looked up by the whole sum, parts in which nobody can move included.
  bool looks_up_sums() const { return lookup_ && lookup_->encoding().bags; }

  // The engines.
  /// Null unless this is a heap game with Grundy values.
  heaps::Sequence* heaps() { return heaps_ ? &*heaps_ : nullptr; }
  /// Null if the game has none.
  Kernels* kernels() const { return kernels_.get(); }
  std::optional<Value> by_kernel(const Kernels::Request& request, const Key& part);
  /// Nothing if play from the part can go round a cycle.
  std::optional<Value> by_mex(KeyView part) { return grundy_engine().solve(canonical(part)); }
  /// The outcome and distance, or the margin, from everything under the position.
  Value by_minimax(const Position& position);
  /// As in Engine, of a position that `by_minimax` has solved.
  std::uint64_t rank(const Position& position);
  Theories& theories() { return theories_; }
  /// Null if the game has none.
  SearchKernel* search_kernel() const { return search_kernel_.get(); }
  AlphaBeta& alpha_beta(const Position& position);
  Key search_key(const Position& position);
  /// From then on, `look_up` has those positions.
  Totals solve_whole(const Position& root, bool all, SymmetryUse symmetry);
  /// The same for the values alone, so with any symmetry that can be proved.
  void solve_all_under(const Position& root);

  /// Takes a value on trust, without its distance.
  void assume_grundy(KeyView key, std::uint32_t value);
  /// The last cycle that `by_mex` met.
  std::string grundy_cycle() { return grundy_engine().cycle_text(); }
  bool has_minimax_met_cycle() const;

  // To give memory back.
  void forget_exhaustive();
  void forget_alpha_beta();

 private:
  /// The engines for one kind of key: single parts, or bags of them.
  struct Engines {
    std::unique_ptr<MeteredGame> game;
    std::unique_ptr<Engine> exhaustive;
    std::unique_ptr<AlphaBeta> alpha_beta;
  };

  SumGame& searched_sums();
  Engine& minimax(const Position& position);
  Engine& exhaustive(Engines& engines, Game& game, Query kind);
  Engine& grundy_engine() { return exhaustive(grundy_, parts(), Query::Grundy); }

  Ruleset& rules_;
  Budget& budget_;
  SolverOptions options_;
  bool may_find_symmetries_ = false;
  std::unique_ptr<SymmetricGame> symmetric_;
  std::unique_ptr<SumGame> sums_;
  std::unique_ptr<SumGame> unturned_sums_;
  Meter meter_{budget_};
  Engines grundy_;
  Engines singles_;  // outcomes or margins of one part, in a game that does not split
  Engines bags_;     // the same for sums
  std::optional<heaps::Sequence> heaps_;
  std::unique_ptr<TableLookup> lookup_;
  std::unique_ptr<Kernels> kernels_;
  std::unique_ptr<SearchKernel> search_kernel_;
  Theories theories_{*this};
  Key key_;
};

/// Whether it has a heap of a family that is too large for its moves to be followed.
bool is_past_search(const Ruleset& rules, const Position& position);

}  // namespace zermelo
