#include "base/platform/signals.hpp"

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "base/platform/machine.hpp"

namespace zermelo {
namespace {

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

}  // namespace

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);  // a write that fails is reported like a full disk
  std::signal(SIGCHLD, SIG_DFL);  // if a parent left it ignored, no child could be waited for
#ifdef M_ARENA_MAX
  if (usable_memory() < 1 << 30) mallopt(M_ARENA_MAX, 1);  // each arena would take 64 MiB of a capped address space
  mallopt(M_TOP_PAD, 1 << 20);                             // or a thread's arena grows by a system call for each page
#endif
}

int caught_signal() { return caught; }
bool has_lost_its_reader() { return caught == SIGPIPE; }
void ignore_closed_pipes() { std::signal(SIGPIPE, SIG_IGN); }
std::string signal_name(int number) { return strsignal(number); }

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

}  // namespace zermelo
