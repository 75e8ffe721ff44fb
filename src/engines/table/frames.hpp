#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.hpp"

namespace zermelo::table {

/// Compresses bytes into zstd frames, and back. It serves one thread.
class Frames {
 public:
  static constexpr std::size_t kLargest = std::size_t{1} << 31;

  Frames();
  ~Frames();

  void append(std::string_view plain, int level, std::string& out);
  /// Takes the first frame off `bytes`, and gives what it held, in `room`. Nothing if it is damaged.
  std::optional<std::string_view> next(std::string_view& bytes, Buffer<char>& room);

 private:
  struct Contexts;
  std::unique_ptr<Contexts> contexts_;
};

}  // namespace zermelo::table
