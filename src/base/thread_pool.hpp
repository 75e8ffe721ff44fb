#pragma once

#include <functional>
#include <memory>

namespace zermelo {

/// All that the project uses of oneTBB.
class ThreadPool {
 public:
  explicit ThreadPool(std::size_t threads);
  ~ThreadPool();

  /// Calls `task`, which must not throw, with each number below `tasks`, and waits.
  void run(std::size_t tasks, const std::function<void(std::size_t)>& task);

 private:
  struct Arena;

  std::unique_ptr<Arena> arena_;
};

/// While it lives, this many threads may run even if there are fewer cores, each with this much stack. It holds for the
/// whole process, so only a program's `main` makes one.
std::shared_ptr<void> allow_threads(unsigned threads, std::size_t stack_bytes);

}  // namespace zermelo
