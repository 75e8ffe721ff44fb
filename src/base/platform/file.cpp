#include "base/platform/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace zermelo {
Error read_failure(const std::string& name) {
  return bad_input(fmt::format("cannot read {}: {}", printable(name), system_reason()));
}

Error write_failure(const std::string& name) {
  const bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
  Error error(full ? ErrorKind::Limit : ErrorKind::BadInput,
              fmt::format("cannot write {}: {}", printable(name), system_reason()));
  return std::move(error).hint(full ? "free some disk space, or write to another disk" : "");
}

Error too_large_a_file(const std::string& name, std::size_t most_bytes) {
  return limit_reached(fmt::format("{} is over the size limit of {} MiB", printable(name), most_bytes >> 20));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string system_reason() { return std::generic_category().message(errno); }

Descriptor open_for_reading(const std::string& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw read_failure(path);
  return file;
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const Descriptor file = open_for_reading(path);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) throw read_failure(path);
    bytes.append(block.data(), static_cast<std::size_t>(count));
    if (bytes.size() > most_bytes) throw too_large_a_file(path, most_bytes);
  }
  return bytes;
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw write_failure(name);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

Descriptor lock_file(const std::string& path, const std::string& name) {
  // NFS locks only a file that is open for writing.
  Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file) throw write_failure(name);
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return Descriptor();
  // The lock may be on a file that its last holder has just renamed or removed.
  return names_file(path, file.get()) ? std::move(file) : Descriptor();
}

bool names_file(const std::string& path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 && named.st_dev == opened.st_dev &&
         named.st_ino == opened.st_ino;
}

std::string make_private_folder(const std::string& path) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  struct stat info {};
  if ((mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) || stat(path.c_str(), &info) != 0) return system_reason();
  if (!S_ISDIR(info.st_mode)) return "it is not a folder";
  if (info.st_uid != geteuid()) return "it belongs to another user";
  if ((info.st_mode & 022) != 0 && chmod(path.c_str(), 0700) != 0) return "other users can write to it";
  return "";
}

bool is_own_file(const std::string& path) {
  struct stat info {};
  return lstat(path.c_str(), &info) == 0 && S_ISREG(info.st_mode) && info.st_uid == geteuid();
}

std::uint64_t random_word() {
  std::uint64_t word = 0;
  if (getentropy(&word, sizeof word) != 0) throw limit_reached("the system gave no random bytes: " + system_reason());
  return word;
}

TemporaryFolder::TemporaryFolder(const std::string& parent) {
  std::error_code problem;
  const std::string folder = parent.empty() ? std::filesystem::temp_directory_path(problem).string() : parent;
  if (problem)
    throw bad_input("cannot use the temporary folder: " + problem.message()).hint("correct TMPDIR, or unset it");
  path_ = folder + "/zermelo-XXXXXX";
  if (mkdtemp(path_.data()) == nullptr) throw write_failure(folder);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace zermelo
