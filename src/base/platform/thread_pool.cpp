#include "base/platform/thread_pool.hpp"

#include <pthread.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "base/platform/deep_stack.hpp"

namespace zermelo {
namespace {

/// A thread that runs one task after another. It is never destroyed, so that nothing waits for it at exit.
class PooledThread {
 public:
  /// Null if the system refuses.
  static PooledThread* start(std::size_t stack_bytes) {
    auto made = std::make_unique<PooledThread>();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread{};
    const auto run = [](void* self) -> void* { static_cast<PooledThread*>(self)->serve(); };
    const bool is_started = pthread_create(&thread, &attributes, run, made.get()) == 0;
    pthread_attr_destroy(&attributes);
    return is_started ? made.release() : nullptr;
  }

  void give(const std::function<void(std::size_t)>& task, std::size_t number) {
    const std::scoped_lock lock(mutex_);
    task_ = &task;
    number_ = number;
    changed_.notify_all();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return task_ == nullptr; });
  }

 private:
  [[noreturn]] void serve() {
    for (std::unique_lock lock(mutex_);;) {
      changed_.wait(lock, [&] { return task_ != nullptr; });
      lock.unlock();
      (*task_)(number_);
      lock.lock();
      task_ = nullptr;
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(std::size_t)>* task_ = nullptr;
  std::size_t number_ = 0;
};

struct IdleThreads {
  std::mutex mutex;
  std::vector<PooledThread*> threads;
};

IdleThreads& idle_threads() {
  static IdleThreads* idle = [] {
    pthread_atfork(nullptr, nullptr, [] { idle = new IdleThreads; });  // a child has none of its parent's threads
    return new IdleThreads;
  }();
  return *idle;
}

std::vector<PooledThread*> borrow_threads(std::size_t wanted) {
  std::vector<PooledThread*> borrowed;
  borrowed.reserve(wanted);
  IdleThreads& idle = idle_threads();
  const std::scoped_lock lock(idle.mutex);
  for (; borrowed.size() < wanted && !idle.threads.empty(); idle.threads.pop_back())
    borrowed.push_back(idle.threads.back());
  while (borrowed.size() < wanted) {
    PooledThread* thread = PooledThread::start(stack_size(static_cast<unsigned>(wanted + 1)));
    if (thread == nullptr) break;
    borrowed.push_back(thread);
  }
  return borrowed;
}

}  // namespace

void on_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::vector<PooledThread*> helpers = borrow_threads(count - 1);
  for (std::size_t i = 0; i < helpers.size(); ++i) helpers[i]->give(task, i + 1);
  task(0);
  for (PooledThread* helper : helpers) helper->wait();
  IdleThreads& idle = idle_threads();
  const std::scoped_lock lock(idle.mutex);
  idle.threads.insert(idle.threads.end(), helpers.begin(), helpers.end());
}

}  // namespace zermelo
