#include "base/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/deep_stack.hpp"

namespace zermelo {

// ThreadSanitizer cannot see inside the system's oneTBB. So this file is built without it, and tells it instead that a
// task starts after `run` does and ends before `run` does.
extern "C" [[gnu::weak]] void __tsan_acquire(void*);  // NOLINT(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __tsan_release(void*);  // NOLINT(bugprone-reserved-identifier)

namespace {

void tell(void (*sanitiser)(void*), char& event) {
  if (sanitiser != nullptr) sanitiser(&event);
}

/// How many of `wanted` threads the system will run at once.
std::size_t startable_threads(std::size_t wanted) {
  std::mutex gate;
  std::vector<std::jthread> threads;
  const std::scoped_lock lock(gate);
  try {
    while (threads.size() < wanted) threads.emplace_back([&] { const std::scoped_lock passed(gate); });
  } catch (const std::system_error&) {  // the count so far is the answer
  }
  return threads.size();
}

/// What `allow_threads` was given. oneTBB is slow to start, so it is told only when it is first used.
struct Allowed {
  unsigned threads;
  std::optional<tbb::global_control> most = {};
};
std::weak_ptr<Allowed> allowed;

void apply_allowed() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const std::shared_ptr<Allowed> given = allowed.lock();
  if (!given || given->most) return;
  given->most.emplace(tbb::global_control::max_allowed_parallelism, given->threads);
}

/// oneTBB aborts if it cannot start a thread, so it is held to those that can be, with one left for a compiler.
std::size_t allowed_threads() {
  using Control = tbb::global_control;
  apply_allowed();
  static const std::unique_ptr<Control> shortage = [] {
    const std::size_t wanted = Control::active_value(Control::max_allowed_parallelism);
    const std::size_t got = startable_threads(wanted);
    return got == wanted ? nullptr
                         : std::make_unique<Control>(Control::max_allowed_parallelism, std::max<std::size_t>(got, 1));
  }();
  return Control::active_value(Control::max_allowed_parallelism);
}

}  // namespace

struct Workers::Arena {
  explicit Arena(std::size_t threads)
      : stack(tbb::global_control::thread_stack_size, stack_size(static_cast<unsigned>(threads))),
        arena(static_cast<int>(std::min(threads, allowed_threads()))) {}

  /// Calls `task`, which must not throw, with each number below `tasks`, and waits.
  void run(std::size_t tasks, const std::function<void(std::size_t)>& task) {
    tell(__tsan_release, started);
    arena.execute([&] {
      tbb::task_group group;
      for (std::size_t i = 1; i < tasks; ++i) {
        group.run([&, i] {
          tell(__tsan_acquire, started);
          task(i);
          tell(__tsan_release, finished);
        });
      }
      task(0);
      group.wait();
    });
    tell(__tsan_acquire, finished);
  }

  tbb::global_control stack;
  tbb::task_arena arena;
  char started = 0;
  char finished = 0;
};

Workers::Workers(const Budget& budget) : budget_(budget) {}
Workers::~Workers() = default;

void Workers::run(std::size_t pieces, const Piece& piece) {
  if (pieces <= 1 || count() == 1) {
    for (std::size_t i = 0; i < pieces; ++i) {
      budget_.poll();
      piece(i, 0);
    }
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::mutex failing;
  std::size_t failed = pieces;
  std::exception_ptr failure;
  if (!arena_) arena_ = std::make_unique<Arena>(count());
  arena_->run(std::min(count(), pieces), [&](std::size_t worker) {
    for (std::size_t i = next++; i < pieces; i = next++) {
      try {
        budget_.poll();
        piece(i, worker);
      } catch (...) {
        next = pieces;
        const std::scoped_lock lock(failing);
        if (i < failed) failure = std::current_exception();
        failed = std::min(failed, i);
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

std::shared_ptr<void> allow_threads(unsigned threads) {
  auto given = std::make_shared<Allowed>();
  given->threads = threads;
  allowed = given;
  return given;
}

}  // namespace zermelo
