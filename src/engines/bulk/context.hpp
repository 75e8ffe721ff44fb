#pragma once

#include <deque>

#include "base/workers.hpp"
#include "engines/bulk/cluster.hpp"
#include "engines/bulk/tiering.hpp"

namespace zermelo::bulk {

/// What to solve.
struct Job {
  const Ruleset& rules;
  SymmetryUse symmetry = SymmetryUse::Checked;
  Position root = {};
  bool all = false;  // every position of a finite game, and not just those under the root
};

/// Some positions and their moves.
struct Batch {
  explicit Batch(Budget& budget) : parents(budget), moves(budget), gathered(budget), found(budget), spread(budget) {}

  /// Expands `count` keys, and finds `children`.
  void expand(Game& game, const Word* keys, std::size_t count);
  /// `found`, placed beside `moves.words`.
  Code* codes(bool annotated);

  std::vector<std::uint32_t> indices;  // of the parents in their tier
  Buffer<Word> parents;
  Expansion moves;
  std::span<const Word> children;  // every move's keys, one after another
  std::size_t child_count = 0;
  Buffer<Word> gathered;
  Buffer<Code> found;  // for each child
  Buffer<Code> spread;
};

/// What one thread works with.
struct alignas(128) ThreadState {
  ThreadState(const Job& job, const ValueEncoding& encoding, Budget& budget)
      : canonical(job.rules, encoding, job.symmetry, budget),
        batch(budget),
        measures(budget),
        tiers(budget),
        numbers(budget) {}

  CanonicalGame canonical;
  Batch batch;
  Buffer<zr::Measures> measures;
  Buffer<TierId> tiers;
  Buffer<std::uint64_t> numbers;
};

/// What every step of solving one job shares: the threads and their state, the processes, and the tiers.
class Context {
 public:
  Context(const Job& job, const ValueEncoding& encoding, Cluster& cluster, Budget& budget);

  /// The tiers of some keys, in `threads[worker].tiers`.
  const TierId* tiers_of(const Word* keys, std::size_t count, std::size_t worker);
  /// Takes the numbered positions that this process is to introduce, a bounded number at a time. `visit` runs on all
  /// threads, and `between` after each round of that, on every process equally often.
  void for_each_root(const std::function<void(std::span<const Word>, std::size_t worker)>& visit,
                     const std::function<void()>& between);
  /// Runs `work` for each shard: on all threads, unless there is too little of it.
  void for_each_shard(std::uint64_t amount, const Workers::Piece& work);

  /// Notes that the tiering is wrong.
  void blame(unsigned axes) { blamed_ |= axes; }
  /// Throws WrongTiering on every process if any has noted that.
  void check_tiering();
  struct WrongTiering {
    unsigned axes;
  };

  const Job& job;
  const ValueEncoding encoding;
  Cluster& cluster;
  Budget& budget;
  Workers workers;
  std::deque<ThreadState> threads;
  const std::vector<Key> roots;
  Tiering tiering;
  /// A power of two. Within a process, what is written at random is cut into shards, each for one thread at a time.
  const std::size_t shards;
  const std::size_t batch_size;

 private:
  std::atomic<unsigned> blamed_ = 0;
};

/// Refuses a job before memory runs out. `reason` says how the estimate comes about.
Error too_large_for_memory(double bytes, const std::string& reason, const Budget& budget);

}  // namespace zermelo::bulk
