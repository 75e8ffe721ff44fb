#pragma once

#include <functional>
#include <set>

#include "base/budget.hpp"

// What only a whole process may do: own the signals and the exit code.
namespace zermelo::cli {

/// Prints an error, and returns its exit code.
int report(const Error& error);

/// Runs `work` on a deep stack, reports what it throws, and returns the exit code.
int run_guarded(const std::function<int()>& work);

/// While it lives, Ctrl-C, termination and a closed pipe stop the budget's work, so that it cleans up. A second such
/// signal ends the process at once.
class Interruptible {
 public:
  explicit Interruptible(Budget& budget);
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible();
};

/// While it lives, descendants that lose their parents become this process's children, so that none can slip away.
class Subreaper {
 public:
  Subreaper();
  Subreaper(const Subreaper&) = delete;
  Subreaper& operator=(const Subreaper&) = delete;
  ~Subreaper() { end_children(); }

  /// Kills and reaps every child that this process did not have at first.
  void end_children() const;

 private:
  std::set<int> inherited_;
};

}  // namespace zermelo::cli
