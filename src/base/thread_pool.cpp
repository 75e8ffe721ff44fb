#include "base/thread_pool.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace zermelo {

// ThreadSanitizer cannot see inside the system's oneTBB. So this file is built without it, and tells it instead that a
// task starts after `run` does and ends before `run` does.
extern "C" [[gnu::weak]] void __tsan_acquire(void*);  // NOLINT(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __tsan_release(void*);  // NOLINT(bugprone-reserved-identifier)

namespace {

void tell(void (*sanitiser)(void*), char& event) {
  if (sanitiser != nullptr) sanitiser(&event);
}

}  // namespace

struct ThreadPool::Arena {
  tbb::task_arena arena;
  char started = 0;
  char finished = 0;
};

ThreadPool::ThreadPool(std::size_t threads) : arena_(std::make_unique<Arena>()) {
  const std::size_t allowed = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  arena_->arena.initialize(static_cast<int>(std::min(threads, allowed)));
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::run(std::size_t tasks, const std::function<void(std::size_t)>& task) {
  tell(__tsan_release, arena_->started);
  arena_->arena.execute([&] {
    tbb::task_group group;
    for (std::size_t i = 1; i < tasks; ++i) {
      group.run([&, i] {
        tell(__tsan_acquire, arena_->started);
        task(i);
        tell(__tsan_release, arena_->finished);
      });
    }
    task(0);
    group.wait();
  });
  tell(__tsan_acquire, arena_->finished);
}

std::shared_ptr<void> allow_threads(unsigned threads, std::size_t stack_bytes) {
  struct Controls {
    Controls(unsigned threads, std::size_t stack_bytes)
        : most(tbb::global_control::max_allowed_parallelism, threads),
          stack(tbb::global_control::thread_stack_size, stack_bytes) {}
    tbb::global_control most;
    tbb::global_control stack;
  };
  return std::make_shared<Controls>(threads, stack_bytes);
}

}  // namespace zermelo
