#include "base/platform/deep_stack.hpp"

#include <algorithm>

#include "base/platform/machine.hpp"

namespace zermelo {
namespace {

// AddressSanitizer cannot unwind more than 64 MiB.
constexpr std::uint64_t kDeepestStack = (kMemoryIsMeasurable ? 256 : 48) << 20;

thread_local bool has_deep_stack = false;

}  // namespace

std::size_t stack_size(unsigned threads) {
  static const std::uint64_t memory = usable_memory();
  return std::clamp<std::uint64_t>(memory / 16 / threads, 1 << 20, kDeepestStack);
}

DeepThread::DeepThread(std::function<void()> work) : work_(std::move(work)) {
  const auto run = [](void* self) -> void* {
    has_deep_stack = true;
    static_cast<DeepThread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_size(1));
  if (pthread_t thread{}; pthread_create(&thread, &attributes, run, this) == 0) thread_ = thread;
  pthread_attr_destroy(&attributes);
  if (!thread_) work_();
}

DeepThread::~DeepThread() {
  if (thread_) pthread_join(*thread_, nullptr);
}

bool DeepThread::is_this_one() { return has_deep_stack; }

}  // namespace zermelo
