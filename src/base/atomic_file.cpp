#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace zermelo {

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  struct stat info {};
  if (stat(path_.c_str(), &info) == 0 && !S_ISREG(info.st_mode))
    throw bad_input(fmt::format("cannot write {}: it is not a regular file", printable(path_)));
  const std::string name = path_ + ".part";
  draft_ = Descriptor(open(name.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!draft_) throw write_failure(path_);
  // The lock may be on a file that its last holder has just renamed.
  struct stat named {};
  const bool is_locked = flock(draft_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (is_locked || fstat(draft_.get(), &info) != 0 || stat(name.c_str(), &named) != 0 || info.st_ino != named.st_ino) {
    throw bad_input(fmt::format("another process is writing {}", printable(path_)));
  }
  if (ftruncate(draft_.get(), 0) != 0) throw write_failure(path_);
}

AtomicFile::~AtomicFile() {
  if (draft_) unlink((path_ + ".part").c_str());
}

void AtomicFile::commit(Durability durability) {
  if ((durability == Durability::OnDisk && fsync(draft_.get()) != 0) ||
      rename((path_ + ".part").c_str(), path_.c_str()) != 0)
    throw write_failure(path_);
  draft_ = Descriptor();
}

}  // namespace zermelo
