// The only thread has the deepest stack that there is.
#include "base/platform/deep_stack.hpp"

namespace zermelo {

DeepThread::DeepThread(std::function<void()> work) : work_(std::move(work)) { work_(); }
DeepThread::~DeepThread() = default;
bool DeepThread::is_this_one() { return true; }

}  // namespace zermelo
