// With one thread, a job is done as it is submitted. The page cancels it by ending the worker.
#include "app/web/job_queue.hpp"

#include "base/platform/wasm/host.hpp"

namespace zermelo::web {

std::string JobQueue::submit(Job job) {  // NOLINT(performance-unnecessary-value-param): the native one keeps it
  budget_.restart();
  const Ticker reporter(0.2, [this] { host::report_progress(budget_.progress().c_str()); });
  return job();
}

void JobQueue::cancel() {}
std::string JobQueue::progress() const { return ""; }
void JobQueue::serve() {}

}  // namespace zermelo::web
