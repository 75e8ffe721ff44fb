#include "base/platform/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

namespace fs = std::filesystem;

constexpr int kMostLinks = 40;  // as in Linux

/// Where a chain of links ends, whether or not a file is there.
fs::path link_target(fs::path path) {
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(path, ignored); ++links) {
    if (links == kMostLinks)
      throw bad_input(fmt::format("cannot write {}: its links form a loop", printable(path.string())));
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

bool is_special(const fs::file_status& status) { return fs::exists(status) && !fs::is_regular_file(status); }

/// NFS may report a failed write only when a descriptor is closed. Closing a copy keeps the lock.
bool closes_cleanly(const Descriptor& file) { return close(fcntl(file.get(), F_DUPFD_CLOEXEC, 0)) == 0; }

}  // namespace

AtomicFile::AtomicFile(std::string path, Writers writers)
    : path_(std::move(path)),
      target_(link_target(path_)),
      draft_path_(writers == Writers::One ? target_ + ".part" : fmt::format("{}.{}.part", target_, gettid())) {
  if (std::error_code ignored; is_special(fs::status(target_, ignored)))
    throw bad_input(fmt::format("cannot write {}: it is not a regular file", printable(path_)));
  draft_ = lock_file(draft_path_, path_);
  if (!draft_) throw bad_input(fmt::format("another process is writing {}", printable(path_)));
  if (ftruncate(draft_.get(), 0) != 0) throw write_failure(path_);
}

AtomicFile::~AtomicFile() {
  if (draft_) unlink(draft_path_.c_str());
}

void AtomicFile::commit(Durability durability) {
  const bool syncs = durability == Durability::OnDisk;
  if ((syncs && fsync(draft_.get()) != 0) || !closes_cleanly(draft_) ||
      rename(draft_path_.c_str(), target_.c_str()) != 0)
    throw write_failure(path_);
  draft_ = Descriptor();
  if (!syncs) return;
  // The new name is in the folder. Some file systems cannot sync one, and the file is whole either way.
  const Descriptor folder(open((fs::path(target_).parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder) fsync(folder.get());
}

void replace_file(const std::string& path, std::string_view bytes) {
  AtomicFile file(path, AtomicFile::Writers::Many);
  file.write(bytes);
  file.commit(AtomicFile::Durability::Cached);
}

void save_file(const std::string& path, std::string_view bytes) {
  if (names_file(path, STDOUT_FILENO)) return write_all(STDOUT_FILENO, bytes, path);
  std::error_code ignored;
  const fs::file_status before = fs::status(path, ignored);
  if (is_special(before)) {
    const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!device) throw write_failure(path);
    return write_all(device.get(), bytes, path);
  }
  if (fs::exists(before) && access(path.c_str(), W_OK) != 0) throw write_failure(path);
  AtomicFile file(path, AtomicFile::Writers::Many);
  file.write(bytes);
  file.commit();
  if (fs::exists(before)) fs::permissions(path, before.permissions(), ignored);
}

}  // namespace zermelo
