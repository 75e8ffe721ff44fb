#pragma once

#include <deque>

#include "base/workers.hpp"
#include "engines/cgt/arithmetic.hpp"
#include "engines/game/key_map.hpp"
#include "engines/game/meter.hpp"
#include "engines/game/ruleset.hpp"
#include "engines/game/symmetry_use.hpp"

namespace zermelo {

/// Finds the canonical forms of a partizan game's parts. Each thread searches depth first from the root, in an order of
/// its own, and they share what they solve.
class CanonicalEngine {
 public:
  CanonicalEngine(Ruleset& rules, SymmetryUse symmetry, cgt::Arithmetic& arithmetic, Meter& meter);
  CanonicalEngine(const CanonicalEngine&) = delete;
  CanonicalEngine& operator=(const CanonicalEngine&) = delete;
  ~CanonicalEngine();

  /// Nothing if it meets a cycle. After Meter::Spent it keeps what it has solved.
  std::optional<cgt::Form> solve(KeyView part);

 private:
  class Search;
  struct Cycle {};

  struct alignas(64) Shard {
    explicit Shard(Budget& budget) : forms(budget) {}

    std::mutex mutex;
    KeyMap forms;  // plus 1, by keys with Left to move
  };

  Shard& shard_of(KeyView key) { return shards_[hash_of(key) >> 20 & (shards_.size() - 1)]; }
  std::optional<cgt::Form> find(KeyView key);
  void store(KeyView key, cgt::Form form);
  Search& search(std::size_t number);
  /// Until the key is solved or the work is done.
  void run(const Key& key, std::size_t threads, std::uint64_t work);

  Ruleset& rules_;
  SymmetryUse symmetry_;
  cgt::Arithmetic& arithmetic_;
  Meter& meter_;
  Budget& budget_;
  Workers workers_;
  std::deque<Shard> shards_;
  std::vector<std::unique_ptr<Search>> searches_;
  bool is_shared_ = false;
  std::atomic<bool> has_ended_ = false;
};

}  // namespace zermelo
