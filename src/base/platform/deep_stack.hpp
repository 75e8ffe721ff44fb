#pragma once

#include <pthread.h>

#include <functional>
#include <future>
#include <optional>

// Helpers in the rules recurse on the machine's stack, and the one that a thread starts with is too small for them.
namespace zermelo {

/// For each of this many threads.
std::size_t stack_size(unsigned threads);

/// Starts `work`, which must not throw, on a thread with a deep stack, and waits for it when it is destroyed. If the
/// system has no thread to give, the constructor does the work.
class DeepThread {
 public:
  explicit DeepThread(std::function<void()> work);
  DeepThread(const DeepThread&) = delete;
  DeepThread& operator=(const DeepThread&) = delete;
  ~DeepThread();

  static bool is_this_one();

 private:
  std::function<void()> work_;
  std::optional<pthread_t> thread_;
};

/// Returns or throws what `work` does.
template <class Work>
auto on_deep_stack(Work work) {
  if (DeepThread::is_this_one()) return work();
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto result = task.get_future();
  { const DeepThread thread(std::ref(task)); }
  return result.get();
}

}  // namespace zermelo
