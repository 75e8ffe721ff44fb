#include "base/kept_input.hpp"

#include "base/platform/streams.hpp"

namespace zermelo {

ReadBytes reader_of(int descriptor) {
  return [descriptor](char* into, std::size_t room, int wait) { return read_within(descriptor, into, room, wait); };
}

ReadBytes reader_of(std::string_view text) {
  return [text](char* into, std::size_t room, int) mutable {
    const std::size_t count = text.copy(into, room);
    text.remove_prefix(count);
    return std::optional(count);
  };
}

/// False if nothing came in time.
bool KeptInput::read_more(int wait) {
  constexpr std::size_t kRoom = 1 << 16;
  bytes_.reserve(bytes_.size() + kRoom);
  const std::optional<std::size_t> count = source_(bytes_.end(), kRoom, wait);
  bytes_.resize(bytes_.size() + count.value_or(0));
  has_ended_ = count == 0;
  return count.has_value();
}

ReadBytes KeptInput::reader() {
  return [this, done = std::size_t{0}](char* into, std::size_t room, int wait) mutable -> std::optional<std::size_t> {
    if (done == bytes_.size() && !has_ended_ && !read_more(wait)) return std::nullopt;
    const std::size_t count = std::string_view(bytes_.data(), bytes_.size()).copy(into, room, done);
    done += count;
    return count;
  };
}

std::string_view KeptInput::whole() {
  while (!has_ended_) {
    bytes_.budget().poll();
    read_more(50);
  }
  return {bytes_.data(), bytes_.size()};
}

}  // namespace zermelo
