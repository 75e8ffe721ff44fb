#include "base/platform/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>

#include "base/platform/file.hpp"

namespace zermelo {

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

std::size_t terminal_width(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::optional<std::size_t> read_within(int descriptor, char* into, std::size_t room, int milliseconds) {
  pollfd wanted{descriptor, POLLIN, 0};
  if (poll(&wanted, 1, milliseconds) <= 0) return std::nullopt;
  const ssize_t count = read(descriptor, into, room);
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno == EINTR || errno == EAGAIN) return std::nullopt;
  throw bad_input("cannot read the input: " + system_reason());
}

void discard_standard_output() { dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), kStandardOutput); }

}  // namespace zermelo
