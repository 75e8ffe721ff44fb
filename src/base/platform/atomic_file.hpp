#pragma once

#include "base/platform/file.hpp"

namespace zermelo {

/// A file that appears whole or not at all. Until `commit` it is PATH.part, which a later
/// writer takes over if this one is killed. A symbolic link is followed.
class AtomicFile {
 public:
  /// A file that is only cached survives its process, but perhaps not a power cut.
  enum class Durability { Cached, OnDisk };

  /// A second writer is refused, or else each has its own draft and the last one wins.
  enum class Writers { One, Many };

  explicit AtomicFile(std::string path, Writers writers = Writers::One);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes) { write_all(draft_.get(), bytes, path_); }
  void commit(Durability durability = Durability::OnDisk);

 private:
  std::string path_;
  std::string target_;
  std::string draft_path_;
  Descriptor draft_;
};

/// Writes a whole file that can be made again, such as a cache's.
void replace_file(const std::string& path, std::string_view bytes);
/// Writes a file that a user named. It keeps its permissions, and a device or a pipe is written to as it is.
void save_file(const std::string& path, std::string_view bytes);

/// The bytes of plain values.
template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

}  // namespace zermelo
