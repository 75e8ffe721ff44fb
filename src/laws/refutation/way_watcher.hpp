#pragma once

#include "laws/refutation/ways.hpp"

namespace zermelo::guess {

/// Tells which ways the rules take at a position, by running the MarkedRules in the evaluator.
class WayWatcher {
 public:
  explicit WayWatcher(SweepRunner& runner);

  const std::vector<Way>& ways() const { return marked_.ways; }
  std::uint64_t steps_done() const { return steps_done_; }

  /// Those that are taken at a whole point, within `steps` for each rule. `is_stuck` says that no move is legal.
  std::set<std::size_t> taken_at(const Point& point, bool is_stuck, std::uint64_t steps);

 private:
  void go_to(const Point& point);
  /// False if it faults, or takes more steps.
  bool run(std::uint64_t steps, const std::function<void()>& task);

  SweepRunner& runner_;
  MarkedRules marked_;
  vm::Evaluator evaluator_;
  Point point_;
  std::set<std::size_t> taken_;
  std::set<std::size_t> taken_by_params_;  // in the definitions, which are worked out only when a param changes
  std::uint64_t steps_done_ = 0;
};

}  // namespace zermelo::guess
