#pragma once

#include "base/workers.hpp"
#include "engines/game/meter.hpp"
#include "engines/game/search_checkpoint.hpp"
#include "engines/kernels/instance.hpp"
#include "engines/kernels/ordering_tuner.hpp"

namespace zermelo::kernel {

/// The program's end of a module that searches: its threads, and the table that they share, which grows as it fills.
class ParallelSearch {
 public:
  struct Result {
    zr::Probe::Status status;
    int bound;
  };

  /// `name` is a literal, for --explain.
  ParallelSearch(ModuleSpec spec, const Traits& traits, bool uses_symmetry, const char* name);
  ParallelSearch(const ParallelSearch&) = delete;
  ParallelSearch& operator=(const ParallelSearch&) = delete;
  ~ParallelSearch() { budget_.explain(name_, positions_); }

  /// Takes in what the checkpoint has for this `layout`, and from now on saves there.
  void resume_from(SearchCheckpoint& checkpoint, const std::string& layout);

  /// It is never Stopped: the meter throws.
  Result test(const std::vector<Word>& position, int goal, Meter& meter);
  zr::ScoreRange bounds(const std::vector<Word>& position);
  std::uint64_t positions() const { return positions_; }
  std::uint64_t distinct_positions() const { return added_; }

 private:
  struct Thread {
    Instance instance;
    Block memory;

    explicit Thread(const ModuleSpec& spec) : instance(spec), memory(spec.budget) {}
  };
  struct Round;

  const zr::SearchModule& module() const { return static_cast<const zr::SearchModule&>(*spec_.binary->module); }
  /// Makes up to `wanted`, as memory allows, and returns how many of those there are.
  std::size_t start_threads(std::size_t wanted);
  void take_part(Round& round, Thread& thread);
  void grow_table();
  void tune_ordering();
  void save();
  std::uint64_t positions_until_tuning() const;

  ModuleSpec spec_;
  Budget& budget_;
  bool uses_symmetry_;
  const char* name_;
  OrderingTuner tuner_;
  Workers workers_;
  std::vector<std::unique_ptr<Thread>> threads_;
  Block table_;
  Buffer<Word> busy_;
  std::uint64_t buckets_ = 0;
  std::uint64_t added_ = 0;
  std::uint64_t grow_at_ = 0;  // a value of `added_`
  std::uint64_t positions_ = 0;
  SearchCheckpoint* checkpoint_ = nullptr;
  std::string layout_;
  std::uint64_t positions_when_saved_ = 0;
};

}  // namespace zermelo::kernel
