#pragma once

#include "engines/game/meter.hpp"
#include "engines/kernels/dense.hpp"
#include "engines/kernels/search.hpp"

namespace zermelo::kernel {

/// Finds one kind of value for the reduced game, with whichever kernel of its module gets there first.
class Engine {
 public:
  enum class Result : std::uint8_t {
    Solved,
    Blocked,  // by a cycle or a fault
    Unfit,
  };

  /// Gives the search's module, if that of `spec` has only a sweep. Null if it cannot be had.
  using SearchModule = std::function<std::shared_ptr<const vm::Binary>()>;

  Engine(ModuleSpec spec, const analysis::Analysis& analysis, SearchModule search_module);

  std::optional<std::int64_t> known(KeyView key);
  /// See Kernels::known_run.
  std::size_t known_run(Word first, std::span<std::int64_t> values) {
    return dense_ ? dense_->known_run(first, values) : 0;
  }
  /// When it is Solved, `known` has the value. Retrograde analysis takes a whole box, which may be far more than play
  /// can reach, so it is used only for one of at most `most_cells`.
  Result solve(KeyView key, std::uint64_t most_cells, Meter& meter);

  /// If the last `solve` was Blocked for want of cells, how many it needed; else 0.
  std::uint64_t cells_refused() const { return cells_refused_; }
  bool has_faulted() const { return search_ && search_->has_faulted(); }
  bool is_on_a_grid() const { return is_on_a_grid_; }
  Instance& instance() { return instance_; }

 private:
  bool start_search();
  KeyView search_key(KeyView key);
  KernelSearch::Result search(KeyView key, std::int64_t most_fuel, Meter& meter);
  bool fill_grid(std::int64_t most_fuel, Meter& meter);
  std::int64_t search_allowance() const;
  std::optional<Result> race(KeyView key, Meter& meter);

  ModuleSpec spec_;
  bool is_reduced_;
  bool has_only_numbers_;
  Key long_key_;
  Instance instance_;
  SearchModule search_module_;
  std::optional<Instance> search_instance_;
  std::optional<KernelSearch> search_;
  std::optional<Dense> dense_;
  std::int64_t search_work_ = 0;
  std::int64_t question_work_ = 0;  // of the search's, since the last answer
  std::int64_t grid_work_ = 0;
  double cells_swept_ = 0;
  std::uint64_t cells_refused_ = 0;
  bool is_on_a_grid_ = false;
};

}  // namespace zermelo::kernel
