#include "engines/model/module_cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/digest.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/platform/plugin.hpp"
#include "base/text.hpp"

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
  return make_private_folder(folder);
}

/// A cached file is the shared object followed by a digest of its name and contents, which the loader ignores.
bool is_sound(const std::string& path, const std::string& name) {
  if (!is_own_file(path)) return false;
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
  const std::shared_ptr<void> library = load_library(path);
  if (!library) return nullptr;
  const auto entry = reinterpret_cast<const zr::Module* (*)(const zr::Host*)>(symbol_in(library, "zermelo_module"));
  return entry == nullptr ? nullptr : std::shared_ptr<const zr::Module>(library, entry(&host));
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

std::string module_name(const std::string& compiler, const std::string& source) {
  return digest(compiler + source) + ".so";
}

std::string compiler_log_path() {
  const std::string folder = cache_folder();
  return prepare(folder).empty() ? folder + "/compiler.log" : "";
}

std::shared_ptr<const zr::Module> cached_module(const std::string& name, const zr::Host& host) {
  const std::string folder = cache_folder();
  const std::string path = folder + "/" + name;
  if (!prepare(folder).empty() || !is_sound(path, name)) return nullptr;
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return open_module(path, host);
}

std::shared_ptr<const zr::Module> load_and_cache(const std::string& name, const std::string& object,
                                                 const zr::Host& host, const Budget& budget) {
  const std::string folder = cache_folder();
  const std::string path = folder + "/" + name;
  std::string problem = prepare(folder);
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
