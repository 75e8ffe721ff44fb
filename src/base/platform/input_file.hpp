#pragma once

#include <cstdint>

#include "base/platform/file.hpp"

namespace zermelo {

/// A regular file that is read at any offset, by any number of threads.
class InputFile {
 public:
  explicit InputFile(std::string path);

  const std::string& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  /// False if the file ends first.
  template <class T>
  bool read(std::uint64_t offset, T* values, std::size_t count) const {
    return read_bytes(offset, reinterpret_cast<char*>(values), count * sizeof(T));
  }

 private:
  bool read_bytes(std::uint64_t offset, char* bytes, std::size_t count) const;

  std::string path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

}  // namespace zermelo
