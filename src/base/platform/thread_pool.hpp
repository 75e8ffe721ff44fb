#pragma once

#include <cstddef>
#include <functional>

namespace zermelo {

/// Calls `task`, which must not throw, on up to `count` threads at once, and waits for them. Each call gets its own
/// number below `count`, and number 0 is the calling thread's. There are fewer if the system has no more to give.
/// Threads wait for the next task when they are done, and are shared by the whole process.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace zermelo
