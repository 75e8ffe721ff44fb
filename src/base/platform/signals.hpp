#pragma once

#include <set>
#include <string>

#include "base/budget.hpp"

// Signals and children belong to a whole process, so only a program may use these, and never the libraries.
namespace zermelo {

/// Sets the signals and the allocator as a program needs them, whatever its parent left.
void prepare_process();
/// The signal that an Interruptible has caught, or 0.
int caught_signal();
/// Whether that was for writing to a closed pipe.
bool has_lost_its_reader();
/// From now on, such a write only fails.
void ignore_closed_pipes();
std::string signal_name(int number);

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

}  // namespace zermelo
