#include "app/web/job_queue.hpp"

#include <utility>

namespace zermelo::web {
namespace {

constexpr std::chrono::milliseconds kLookForInterrupt(50);  // a signal handler cannot wake a condition variable

}  // namespace

std::string JobQueue::submit(Job job) {
  std::unique_lock lock(mutex_);
  if (is_closed_) throw cancelled();
  cancel_all();
  std::future<std::string> result = waiting_.emplace(PendingJob{std::move(job), {}}).result.get_future();
  lock.unlock();
  arrival_.notify_one();
  return result.get();
}

void JobQueue::cancel_all() {
  if (waiting_) waiting_->result.set_exception(std::make_exception_ptr(cancelled()));
  waiting_.reset();
  if (is_busy_) budget_.stop(StopReason::Cancel);
}

void JobQueue::cancel() {
  const std::scoped_lock lock(mutex_);
  cancel_all();
}

std::string JobQueue::progress() const {
  const std::scoped_lock lock(mutex_);
  return is_busy_ ? budget_.progress() : "";
}

void JobQueue::serve() {
  std::unique_lock lock(mutex_);
  while (!budget_.is_interrupted()) {
    if (!arrival_.wait_for(lock, kLookForInterrupt, [&] { return waiting_.has_value(); })) continue;
    PendingJob ticket = *std::exchange(waiting_, std::nullopt);
    is_busy_ = true;
    try {
      budget_.restart();
      lock.unlock();
      ticket.result.set_value(ticket.job());
    } catch (...) {
      ticket.result.set_exception(std::current_exception());
    }
    if (!lock) lock.lock();
    is_busy_ = false;
  }
  is_closed_ = true;
  cancel_all();
}

}  // namespace zermelo::web
