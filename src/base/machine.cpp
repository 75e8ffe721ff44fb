#include "base/machine.hpp"

#include <fmt/core.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace zermelo {
namespace {

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

std::uint64_t number_in(const std::string& path) {
  std::uint64_t number = 0;
  return std::ifstream(path) >> number ? number : kUnlimited;
}

std::uint64_t free_memory() {
  std::ifstream info("/proc/meminfo");
  std::uint64_t kibibytes = 0;
  for (std::string word; info >> word;) {
    if (word == "MemAvailable:" && info >> kibibytes) return kibibytes << 10;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
}

/// A limit on any ancestor of the process's control group binds it too.
std::uint64_t cgroup_limit() {
  std::uint64_t limit = kUnlimited;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":memory:") == std::string::npos) continue;
    std::string group = line.substr(std::min(line.find('/'), line.size()));
    for (;; group.erase(group.rfind('/'))) {
      limit = std::min(limit, number_in(unified ? "/sys/fs/cgroup" + group + "/memory.max"
                                                : "/sys/fs/cgroup/memory" + group + "/memory.limit_in_bytes"));
      if (group.empty()) break;
    }
  }
  return limit;
}

}  // namespace

std::uint64_t usable_memory() {
  std::uint64_t usable = std::min(free_memory(), cgroup_limit());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) usable = std::min<std::uint64_t>(usable, limit.rlim_cur);
  }
  return usable;
}

std::uint64_t resident_memory() {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::uint64_t shared = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> shared;
  return (resident - shared) * page_size();
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

std::string processor_identity() {
  std::ifstream info("/proc/cpuinfo");
  std::string identity;
  for (std::string line; std::getline(info, line) && !line.empty();) {
    for (const char* field : {"model", "flags", "Features", "CPU part", "isa"}) {
      if (line.starts_with(field)) identity += line;
    }
  }
  return identity;
}

std::uintptr_t stack_floor() {
  constexpr std::uintptr_t kReserve = 256 << 10;  // for the deepest frame and for reporting the fault
  thread_local const std::uintptr_t floor = [&] {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &size);
      pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<std::uintptr_t>(bottom) + std::min(kReserve, size / 2);
  }();
  return floor;
}

std::string memory_text(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1 << 20);
  if (mebibytes >= 1024) return fmt::format("{:.1f} GiB", mebibytes / 1024);
  return mebibytes >= 1 ? fmt::format("{:.0f} MiB", mebibytes) : fmt::format("{:.0f} KiB", mebibytes * 1024);
}

}  // namespace zermelo
