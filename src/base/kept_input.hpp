#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "base/buffer.hpp"

namespace zermelo {

/// Reads up to `room` bytes, and gives 0 at the end. Nothing if none came within `wait` milliseconds.
using ReadBytes = std::function<std::optional<std::size_t>(char* into, std::size_t room, int wait)>;

ReadBytes reader_of(int descriptor);
/// The text must outlive it.
ReadBytes reader_of(std::string_view text);

/// An input that can be read from its start again and again. It takes from its source only what is asked for.
class KeptInput {
 public:
  KeptInput(ReadBytes source, Budget& budget) : source_(std::move(source)), bytes_(budget) {}

  ReadBytes reader();
  /// Waits for the end of the input. Valid for good.
  std::string_view whole();

 private:
  bool read_more(int wait);

  ReadBytes source_;
  Buffer<char> bytes_;
  bool has_ended_ = false;
};

}  // namespace zermelo
