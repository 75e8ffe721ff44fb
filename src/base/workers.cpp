#include "base/workers.hpp"

#include <mutex>

#include "base/platform/thread_pool.hpp"

namespace zermelo {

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
  on_threads(std::min(count(), pieces), [&](std::size_t worker) {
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

}  // namespace zermelo
