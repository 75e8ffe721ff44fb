#include "base/platform/machine.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <limits>
#include <mutex>
#include <vector>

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

/// The folders of the process's control group and its ancestors, whose limits all bind it.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t start = std::min(line.find('/'), line.size());
    std::string controllers = line.substr(0, start);
    std::ranges::replace(controllers, ':', ',');
    const bool unified = line.starts_with("0::");
    if (!unified && controllers.find("," + controller + ",") == std::string::npos) continue;
    for (std::string group = line.substr(start);; group.erase(group.rfind('/'))) {
      folders.push_back(fmt::format("{}/sys/fs/cgroup/{}{}", root, unified ? "" : controller, group));
      if (group.empty()) break;
    }
  }
  return folders;
}

std::uint64_t cgroup_limit() {
  std::uint64_t limit = kUnlimited;
  for (const std::string& folder : cgroup_folders("", "memory"))
    limit = std::min({limit, number_in(folder + "/memory.max"), number_in(folder + "/memory.limit_in_bytes")});
  return limit;
}

std::uint64_t measured_memory() {
  std::uint64_t usable = std::min(free_memory(), cgroup_limit());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) usable = std::min<std::uint64_t>(usable, limit.rlim_cur);
  }
  return usable;
}

std::uint64_t resident_memory_of(const std::string& process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::uint64_t shared = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped >> resident >> shared;
  return (resident - shared) * page_size();
}

}  // namespace

/// That takes a dozen files, and start-up asks several times.
std::uint64_t usable_memory() {
  using Clock = std::chrono::steady_clock;
  static std::mutex mutex;
  static std::uint64_t usable = 0;
  static Clock::time_point measured_at;
  const std::scoped_lock lock(mutex);
  if (usable == 0 || Clock::now() - measured_at > std::chrono::milliseconds(100)) {
    usable = measured_memory();
    measured_at = Clock::now();
  }
  return usable;
}

std::uint64_t resident_memory() { return resident_memory_of("self"); }

std::uint64_t resident_memory_of_group(int group) {
  std::uint64_t total = 0;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry("/proc", ignored), end; entry != end; entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    const auto process = static_cast<pid_t>(std::strtol(name.c_str(), nullptr, 10));
    if (process > 0 && getpgid(process) == group) total += resident_memory_of(name);
  }
  return total;
}

unsigned cores_in_quota(const std::string& root) {
  std::int64_t cores = std::numeric_limits<unsigned>::max();
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    std::int64_t quota = 0;  // none is "max" in version 2, and -1 in version 1
    std::int64_t period = 0;
    std::ifstream(folder + "/cpu.max") >> quota >> period;
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<unsigned>(cores);
}

unsigned usable_cores() {
  static const unsigned quota = cores_in_quota("");
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::min(quota, static_cast<unsigned>(CPU_COUNT(&cores)))
                                                         : 1;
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

}  // namespace zermelo
