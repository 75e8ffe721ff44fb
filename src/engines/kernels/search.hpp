#pragma once

#include "engines/game/key_map.hpp"
#include "engines/kernels/instance.hpp"

namespace zermelo::kernel {

/// The program's end of the depth-first kernel: its table, and the path that it goes on from when its stack is full.
class KernelSearch {
 public:
  enum class Result : std::uint8_t {
    Solved,
    OutOfFuel,
    Blocked,  // play can go round a cycle, or reach a position that faults
    Unfit,    // the values outgrow what the kernel holds
  };

  KernelSearch(Instance& instance, Budget& budget)
      : instance_(instance), budget_(budget), table_(budget), path_(budget), starts_(budget) {}
  KernelSearch(const KernelSearch&) = delete;
  KernelSearch& operator=(const KernelSearch&) = delete;
  ~KernelSearch() { budget_.explain("depth-first kernel", positions_); }

  std::optional<std::int64_t> known(KeyView key) const;
  /// Takes what it uses from `fuel`. When it is Solved, `known` has the value.
  Result solve(KeyView root, std::int64_t& fuel);
  /// Roughly.
  double bytes() const { return 32.0 * static_cast<double>(table_.size()); }
  bool has_faulted() const { return has_faulted_; }

 private:
  zr::Search::Status resume(std::int64_t& fuel);
  void leave_path();

  Instance& instance_;
  Budget& budget_;
  KeyMap table_;
  Buffer<Word> path_;
  Buffer<std::size_t> starts_;  // of its keys
  std::uint64_t path_mark_ = zr::kAbandoned;
  std::size_t left_ = 0;  // how much of the path has that mark
  std::uint64_t positions_ = 0;
  bool has_faulted_ = false;
};

}  // namespace zermelo::kernel
