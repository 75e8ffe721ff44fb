#include "base/platform/thread_pool.hpp"

namespace zermelo {

void on_threads(std::size_t /*count*/, const std::function<void(std::size_t)>& task) { task(0); }

}  // namespace zermelo
