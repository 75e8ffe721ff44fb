#include "engines/whole_game.hpp"

#include "engines/bulk/sliced_solution.hpp"
#include "engines/search/engine.hpp"
#include "engines/search/metered_game.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kSmallWork = 1 << 20;
constexpr std::uint64_t kSmallCount = 1 << 15;
constexpr double kManyMoves =
    150;  // words for a position; bulk solving makes them twice, and looks them up more slowly

constexpr double kFewMoves = 2;  // a game that thin has little to share among threads

/// One encoding, with the engines that keep everything in one table.
struct OneThread {
  OneThread(const bulk::Job& job, const ValueEncoding& encoding, Budget& budget)
      : canonical(job.rules, encoding, job.symmetry, budget),
        game(canonical.game(), meter),
        engine(make_engine(encoding.kind, game, budget)) {}

  Meter meter;
  CanonicalGame canonical;
  MeteredGame game;
  std::unique_ptr<Engine> engine;
};

WholeGame solve_on_one_thread(const bulk::Job& job, std::uint64_t work, Budget& budget) {
  std::shared_ptr<OneThread> solver;
  for (const ValueEncoding& encoding : ValueEncoding::of(job.rules.traits(), job.root, job.all)) {
    solver.reset();
    solver = std::make_shared<OneThread>(job, encoding, budget);
    solver->meter.allow(work);
    Buffer<Word> roots(budget);
    if (job.all) solver->canonical.append_numbered(0, numbering_of(job.rules).count(), roots);
    for (const Key& key : job.all ? std::vector<Key>() : solver->canonical.keys_of(job.root)) roots.append(key);
    if (!solver->engine->solve_all(KeyRun({roots.data(), roots.size()}))) continue;
    solver->meter.allow_any();
    return {solver->engine->totals(), std::make_unique<TableLookup>(
                                          job.rules, encoding, job.symmetry,
                                          [solver](KeyView key) { return solver->engine->solve(key); }, budget)};
  }
  throw scoring_cycle(*solver->engine);
}

WholeGame solve_in_bulk(const bulk::Job& job, Budget& budget) {
  struct AllThreads {
    AllThreads(const bulk::Job& job, Budget& budget) : solution(job, alone, budget) {}

    bulk::Cluster alone;
    bulk::Solution solution;
  };
  try {
    const auto kept = std::make_shared<AllThreads>(job, budget);
    const auto find = [kept](KeyView key) {
      const std::optional<std::uint64_t> stored = kept->solution.find(key);
      return stored ? std::optional(kept->solution.encoding().algebra().value_of(*stored)) : std::nullopt;
    };
    return {kept->solution.totals(),
            std::make_unique<TableLookup>(job.rules, kept->solution.encoding(), job.symmetry, find, budget)};
  } catch (const bulk::ScoringCycle& cycle) {
    throw explained(cycle, job, budget);
  }
}

std::optional<WholeGame> solve_by_slices(const bulk::Job& job, Budget& budget) {
  const ValueEncoding encoding = ValueEncoding::of(job.rules.traits(), job.root, job.all)[0];
  if (!job.all || job.symmetry != SymmetryUse::None || encoding.kind != Query::Outcome) return std::nullopt;
  const std::shared_ptr solution = bulk::SlicedSolution::solve(job.rules, budget);
  if (!solution) return std::nullopt;
  const auto find = [solution](KeyView key) { return std::optional(solution->value(key)); };
  return WholeGame{solution->totals(),
                   std::make_unique<TableLookup>(job.rules, encoding, SymmetryUse::None, find, budget)};
}

bool suits_one_table(const bulk::Job& job, Budget& budget) {
  CanonicalGame canonical(job.rules, ValueEncoding::of(job.rules.traits(), job.root, job.all)[0], job.symmetry, budget);
  const std::vector<Key> roots = job.all ? std::vector<Key>() : canonical.keys_of(job.root);
  const double words =
      bulk::Tiering(canonical, roots, job.all ? numbering_of(job.rules).count() : 0, budget).words_for_each_position();
  return words > kManyMoves || words < kFewMoves;
}

}  // namespace

WholeGame solve_whole_game(const bulk::Job& job, Budget& budget) {
  const std::uint64_t known_count = job.all ? numbering_of(job.rules).count() : 0;
  if (job.rules.traits().may_be_endless) return solve_on_one_thread(job, UINT64_MAX, budget);
  try {
    if (known_count <= kSmallCount) return solve_on_one_thread(job, kSmallWork, budget);
  } catch (const Meter::Spent&) {  // it is not small
  } catch (const Error& error) {
    if (!budget.is_out_of_memory(error)) throw;
  }
  try {
    if (std::optional<WholeGame> whole = solve_by_slices(job, budget)) return std::move(*whole);
    if (known_count < budget.memory_left() / 64 && suits_one_table(job, budget))
      return solve_on_one_thread(job, UINT64_MAX, budget);
  } catch (const Error& error) {
    if (!budget.is_out_of_memory(error)) throw;
  }
  return solve_in_bulk(job, budget);
}

Error explained(const bulk::ScoringCycle& cycle, const bulk::Job& job, Budget& budget) {
  const OneThread solver(job, ValueEncoding::of(job.rules.traits(), job.root, job.all).back(), budget);
  solver.engine->solve(solver.canonical.keys_of(cycle.from)[0]);
  return scoring_cycle(*solver.engine);
}

}  // namespace zermelo
