#include "base/platform/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace zermelo {

InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat info {};
  if (!file_ || fstat(file_.get(), &info) != 0) throw read_failure(path_);
  if (!S_ISREG(info.st_mode))
    throw bad_input(fmt::format("cannot read {}: it is not a regular file", printable(path_)));
  size_ = static_cast<std::uint64_t>(info.st_size);
}

bool InputFile::read_bytes(std::uint64_t offset, char* bytes, std::size_t count) const {
  if (offset > size_ || count > size_ - offset) return false;
  for (std::size_t done = 0; done < count;) {
    const ssize_t more = pread(file_.get(), bytes + done, count - done, static_cast<off_t>(offset + done));
    if (more == 0) return false;
    if (more < 0 && errno != EINTR) throw read_failure(path_);
    done += more < 0 ? 0 : static_cast<std::size_t>(more);
  }
  return true;
}

}  // namespace zermelo
