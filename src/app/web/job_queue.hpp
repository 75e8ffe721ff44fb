#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <string>

#include "base/budget.hpp"

namespace zermelo::web {

/// Runs jobs one at a time on one thread, each with the budget's whole time limit. A new job cancels those before it.
class JobQueue {
 public:
  using Job = std::function<std::string()>;

  explicit JobQueue(Budget& budget) : budget_(budget) {}

  /// From any other thread: waits for the job's result, or throws what it threw.
  std::string submit(Job job);
  void cancel();
  /// What the running job is doing; empty if there is none.
  std::string progress() const;
  /// Does the jobs, until the budget is interrupted.
  void serve();

 private:
  struct PendingJob {
    Job job;
    std::promise<std::string> result;
  };

  void cancel_all();

  Budget& budget_;
  mutable std::mutex mutex_;
  std::condition_variable arrival_;
  std::optional<PendingJob> waiting_;
  bool is_busy_ = false;
  bool is_closed_ = false;
};

}  // namespace zermelo::web
