#include "compile/module_cache.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <span>

#include "base/atomic_file.hpp"
#include "base/digest.hpp"
#include "base/text.hpp"
#include "compile/system_compiler.hpp"

namespace zermelo::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kCacheLimit = 256 << 20;
std::string cache_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  // The XDG specification says to ignore a relative path.
  if (cache != nullptr && *cache == '/') return std::string(cache) + "/zermelo";
  return home != nullptr && *home != 0 ? std::string(home) + "/.cache/zermelo" : "";
}

/// Code is loaded from the cache, so nobody else may be able to write there. Returns what is wrong, if anything.
std::string prepare(const std::string& folder) {
  if (folder.empty()) return "neither XDG_CACHE_HOME nor HOME is set";
  std::error_code ignored;
  fs::create_directories(fs::path(folder).parent_path(), ignored);
  struct stat info {};
  if ((mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || stat(folder.c_str(), &info) != 0) return system_reason();
  if (!S_ISDIR(info.st_mode)) return "it is not a folder";
  if (info.st_uid != geteuid()) return "it belongs to another user";
  if ((info.st_mode & 022) != 0 && chmod(folder.c_str(), 0700) != 0) return "other users can write to it";
  return "";
}

/// A cached file is the shared object followed by a digest of its name and contents, which the loader ignores.
bool is_sound(const std::string& path, const std::string& name) {
  struct stat info {};
  if (lstat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode) || info.st_uid != geteuid()) return false;
  try {
    const std::string bytes = read_file(path, kCacheLimit);
    return bytes.size() > kDigestLength &&
           bytes.ends_with(digest(name + bytes.substr(0, bytes.size() - kDigestLength)));
  } catch (const Error&) {
    return false;
  }
}

/// Removes the modules used longest ago, and what killed runs left behind.
void trim(const std::string& folder) {
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> modules;
  for (fs::directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    const fs::file_time_type used = entry->last_write_time(ignored);
    const std::string name = entry->path().filename();
    if (name.ends_with(".so") || name.ends_with(".txt")) modules.emplace_back(used, entry->path());
    if (name.ends_with(".part") && used < fs::file_time_type::clock::now() - std::chrono::hours(24))
      fs::remove_all(entry->path(), ignored);
  }
  std::sort(modules.rbegin(), modules.rend());
  std::uintmax_t total = 0;
  for (const auto& [used, path] : modules) {
    std::error_code gone;
    const std::uintmax_t size = fs::file_size(path, gone);
    total += gone ? 0 : size;
    if (total > kCacheLimit) fs::remove(path, ignored);
  }
}

std::shared_ptr<const zr::Module> open_module(const std::string& path, const zr::Host& host) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return nullptr;
  const std::shared_ptr<void> library(handle, dlclose);
  const auto entry = reinterpret_cast<const zr::Module* (*)(const zr::Host*)>(dlsym(handle, "zermelo_module"));
  return entry == nullptr ? nullptr : std::shared_ptr<const zr::Module>(library, entry(&host));
}

/// A digest of the code and constants of the program or library that this is part of, as they are loaded. So a fix
/// changes it even if the version stays.
std::string build_identity() {
  const auto add_if_own = [](dl_phdr_info* object, std::size_t, void* result) {
    const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
    const std::uintptr_t own = reinterpret_cast<std::uintptr_t>(&build_identity) - object->dlpi_addr;
    if (std::ranges::none_of(segments, [&](const auto& segment) {
          return segment.p_type == PT_LOAD && own >= segment.p_vaddr && own - segment.p_vaddr < segment.p_memsz;
        }))
      return 0;
    for (const auto& segment : segments) {
      if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
      *static_cast<std::string*>(result) += digest({start, segment.p_filesz});
    }
    return 1;
  };
  std::string identity;
  dl_iterate_phdr(add_if_own, &identity);
  return identity;
}

std::string name_of_text(const std::string& key) {
  static const std::string build = build_identity();
  return digest(build + key) + ".txt";
}

}  // namespace

std::optional<std::string> cached_text(const std::string& key) {
  const std::string folder = cache_folder();
  const std::string name = name_of_text(key);
  if (!prepare(folder).empty() || !is_sound(folder + "/" + name, name)) return std::nullopt;
  const std::string bytes = read_file(folder + "/" + name, kCacheLimit);
  return bytes.substr(0, bytes.size() - kDigestLength);
}

void cache_text(const std::string& key, const std::string& text) {
  const std::string folder = cache_folder();
  const std::string name = name_of_text(key);
  try {
    if (prepare(folder).empty()) replace_file(folder + "/" + name, text + digest(name + text));
  } catch (const Error&) {  // loading a module has warned that the cache cannot be used
  }
}

std::shared_ptr<const zr::Module> load_module(const emit::Translation& unit, const zr::Host& host, Budget& budget) {
  const SystemCompiler compiler;
  const std::string name = digest(compiler.identity() + unit.source) + ".so";
  const std::string folder = cache_folder();
  const std::string path = folder + "/" + name;
  std::string problem = prepare(folder);
  if (problem.empty() && is_sound(path, name)) {
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    if (auto module = open_module(path, host)) return module;
  }

  const Budget::Activity activity(budget, "compiling the rules");
  std::string object;
  budget.untimed([&] { object = compiler.compile(unit, budget, problem.empty() ? folder + "/compiler.log" : ""); });
  try {
    if (problem.empty()) {
      std::error_code ignored;
      if (fs::is_directory(path, ignored)) fs::remove_all(path, ignored);
      replace_file(path, object + digest(name + object));
      trim(folder);
      if (auto module = open_module(path, host)) return module;
      problem = "programs cannot be loaded from it";
    }
  } catch (const Error& error) {
    problem = error.message();
  }
  budget.warn(
      fmt::format("warning: the cache {} cannot be used ({}), so the rules are compiled on every run\n"
                  "  hint: set XDG_CACHE_HOME to a folder that you can write to",
                  printable(folder), problem));
  const TemporaryFolder spare;
  replace_file(spare.file(name), object);
  if (auto module = open_module(spare.file(name), host)) return module;
  throw bad_input("the compiled rules cannot be loaded")
      .hint(
          "set XDG_CACHE_HOME to a folder on a disk that allows programs, and check that CXX builds for this machine");
}

}  // namespace zermelo::compile
