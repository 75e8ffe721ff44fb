#pragma once

#include "engines/bulk/store.hpp"

namespace zermelo::bulk {

/// Overrides the solver's own choices, for tests: the values never depend on them.
struct Choices {
  std::optional<bool> dense = {};
  bool keeps_moves_in_memory = true;
  bool keeps_moves_on_disk = true;
};

/// Where solved tiers are kept, and taken from if an earlier run of the same `identity` left them.
struct Checkpoints {
  std::string folder;
  std::string identity;
};

/// The play from a position goes round a cycle, in a scoring game.
struct ScoringCycle {
  Position from;
};

/// Every position of a job, solved tier by tier on all threads and processes.
class Solution {
 public:
  /// Without checkpoints, it makes a temporary folder if it needs one.
  Solution(const Job& job, Cluster& cluster, Budget& budget, std::optional<Checkpoints> checkpoints = {},
           const Choices& choices = {});

  const ValueEncoding& encoding() const { return context_->encoding; }
  const Totals& totals() const { return totals_; }
  /// A canonical key's stored value, if it is among the job's. For one process alone.
  std::optional<std::uint64_t> find(KeyView key) { return store_->look_up(key); }
  bool has_resumed() const { return files_ && files_->has_found_any(); }
  /// With checkpoints: every process's files of solved tiers.
  std::vector<std::string> files() const;

 private:
  bool solve();
  bool is_dense() const;
  bool solve_tiers();
  void save(TierId tier, const Column& column);
  void count(const Column& column);
  void add_up_totals();
  [[noreturn]] void report_cycle(const Column& column);

  std::unique_ptr<Ruleset> rules_;
  Job job_;
  std::optional<TemporaryFolder> temporary_;
  std::optional<Checkpoints> checkpoints_;
  Choices choices_;
  std::optional<Context> context_;
  std::optional<TierFiles> files_;
  std::unique_ptr<Store> store_;
  std::vector<TierId> tiers_;
  Totals totals_;
};

}  // namespace zermelo::bulk
