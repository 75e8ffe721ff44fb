#include "solve/whole_game.hpp"

#include "solve/engine.hpp"
#include "solve/metered_game.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kSmallWork = 1 << 20;
constexpr std::uint64_t kSmallCount = 1 << 15;
constexpr double kManyMoves =
    150;  // words for a position; bulk solving makes them twice, and looks them up more slowly

constexpr double kFewMoves = 2;  // a game that thin has little to share among threads

/// One reading, with the engines that keep everything in one table.
struct Simple {
  Simple(const bulk::Job& job, const Reading& reading, Budget& budget)
      : read(job.rules, reading, job.use_symmetry, budget),
        game(read.game(), meter),
        engine(make_engine(reading.kind, game, budget)) {}

  Meter meter;
  ReadGame read;
  MeteredGame game;
  std::unique_ptr<Engine> engine;
};

WholeGame solve_simply(const bulk::Job& job, std::uint64_t work, Budget& budget) {
  std::shared_ptr<Simple> simple;
  for (const Reading& reading : Reading::of(job.rules.traits(), job.root, job.all)) {
    simple.reset();
    simple = std::make_shared<Simple>(job, reading, budget);
    simple->meter.allow(work);
    Buffer<Word> roots(budget);
    if (job.all) simple->read.append_numbered(0, numbering_of(job.rules).count(), roots);
    for (const Key& key : job.all ? std::vector<Key>() : simple->read.keys_of(job.root)) roots.append(key);
    if (!simple->engine->solve_all(KeyRun({roots.data(), roots.size()}))) continue;
    simple->meter.allow_any();
    return {simple->engine->totals(), std::make_unique<Recall>(
                                          job.rules, reading, job.use_symmetry,
                                          [simple](KeyView key) { return simple->engine->solve(key); }, budget)};
  }
  throw scoring_cycle(*simple->engine);
}

WholeGame solve_in_bulk(const bulk::Job& job, Budget& budget) {
  struct Kept {
    Kept(const bulk::Job& job, Budget& budget) : solution(job, alone, budget) {}

    bulk::Cluster alone;
    bulk::Solution solution;
  };
  try {
    const auto kept = std::make_shared<Kept>(job, budget);
    const auto find = [kept](KeyView key) {
      const std::optional<std::uint64_t> stored = kept->solution.find(key);
      return stored ? std::optional(kept->solution.reading().value_of(*stored)) : std::nullopt;
    };
    return {kept->solution.totals(),
            std::make_unique<Recall>(job.rules, kept->solution.reading(), job.use_symmetry, find, budget)};
  } catch (const bulk::ScoringCycle& cycle) {
    throw explained(cycle, job, budget);
  }
}

bool suits_one_table(const bulk::Job& job, Budget& budget) {
  ReadGame read(job.rules, Reading::of(job.rules.traits(), job.root, job.all)[0], job.use_symmetry, budget);
  const std::vector<Key> roots = job.all ? std::vector<Key>() : read.keys_of(job.root);
  const double words =
      bulk::Tiering(read, roots, job.all ? numbering_of(job.rules).count() : 0, budget).words_for_each_position();
  return words > kManyMoves || words < kFewMoves;
}

}  // namespace

WholeGame solve_whole_game(const bulk::Job& job, Budget& budget) {
  const std::uint64_t known_count = job.all ? numbering_of(job.rules).count() : 0;
  try {
    if (known_count <= kSmallCount) return solve_simply(job, kSmallWork, budget);
  } catch (const Meter::Spent&) {  // it is not small
  } catch (const Error& error) {
    if (!budget.is_out_of_memory(error)) throw;
  }
  try {
    if (known_count < budget.memory_left() / 64 && suits_one_table(job, budget))
      return solve_simply(job, UINT64_MAX, budget);
  } catch (const Error& error) {
    if (!budget.is_out_of_memory(error)) throw;
  }
  return solve_in_bulk(job, budget);
}

Error explained(const bulk::ScoringCycle& cycle, const bulk::Job& job, Budget& budget) {
  const Simple simple(job, Reading::of(job.rules.traits(), job.root, job.all).back(), budget);
  simple.engine->solve(simple.read.keys_of(cycle.from)[0]);
  return scoring_cycle(*simple.engine);
}

}  // namespace zermelo
