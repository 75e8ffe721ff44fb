#include "cli/process_shell.hpp"

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/deep_stack.hpp"
#include "base/machine.hpp"
#include "cli/terminal.hpp"

namespace zermelo::cli {
namespace {

constexpr int kBadInput = 2;
constexpr int kLimit = 3;

std::atomic<Budget*> interruptible = nullptr;
std::atomic<int> caught = 0;

void on_signal(int number) {
  Budget* budget = interruptible;
  if (caught.exchange(number) == 0 && budget != nullptr) return budget->stop(StopReason::Interrupt);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

std::set<int> children() {
  std::set<int> all;
  std::error_code ignored;
  for (std::filesystem::directory_iterator task("/proc/self/task", ignored), end; task != end;
       task.increment(ignored)) {
    std::ifstream list(task->path() / "children");
    for (int child = 0; list >> child;) all.insert(child);
  }
  return all;
}

int reporting(const std::function<int()>& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return report(current_error());
  }
}

}  // namespace

int report(const Error& error) {
  if (caught != SIGPIPE) print_notice(error.kind() == ErrorKind::Interrupted ? error.message() : error.what());
  return error.kind() == ErrorKind::BadInput ? kBadInput : kLimit;
}

Interruptible::Interruptible(Budget& budget) {
  interruptible = &budget;
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    if (std::signal(number, on_signal) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);  // under nohup
  }
}

Interruptible::~Interruptible() { interruptible = nullptr; }

Subreaper::Subreaper() : inherited_(children()) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void Subreaper::end_children() const {
  for (bool found = true; std::exchange(found, false);) {
    for (const int child : children()) {
      if (inherited_.contains(child) || kill(child, SIGKILL) != 0) continue;
      found = waitpid(child, nullptr, 0) == child || found;
    }
  }
}

int run_guarded(const std::function<int()>& work) {
  choose_colours();
  std::signal(SIGXFSZ, SIG_IGN);  // a write that fails is reported like a full disk
  std::signal(SIGCHLD, SIG_DFL);  // if a parent left it ignored, no child could be waited for
#ifdef M_ARENA_MAX
  if (usable_memory() < 1 << 30) mallopt(M_ARENA_MAX, 1);  // each arena would take 64 MiB of a capped address space
  mallopt(M_TOP_PAD, 1 << 20);                             // or a thread's arena grows by a system call for each page
#endif
  const int code = on_deep_stack([&] { return reporting(work); });
  const int number = caught;
  return number != 0 && code != 0 ? 128 + number : code;
}

}  // namespace zermelo::cli
