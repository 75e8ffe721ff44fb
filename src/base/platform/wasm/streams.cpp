#include "base/platform/streams.hpp"

#include <unistd.h>

#include <cerrno>

#include "base/platform/file.hpp"
#include "base/platform/wasm/host.hpp"

namespace zermelo {

bool is_terminal(int descriptor) { return host::is_a_terminal(descriptor) != 0; }
std::size_t terminal_width(int /*descriptor*/) { return 80; }

/// It cannot give up waiting.
std::optional<std::size_t> read_within(int descriptor, char* into, std::size_t room, int /*milliseconds*/) {
  const ssize_t count = read(descriptor, into, room);
  if (count >= 0) return static_cast<std::size_t>(count);
  if (errno == EINTR || errno == EAGAIN) return std::nullopt;
  throw bad_input("cannot read the input: " + system_reason());
}

}  // namespace zermelo
