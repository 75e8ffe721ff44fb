#pragma once

#include "base/file.hpp"

namespace zermelo {

/// A file that appears whole or not at all. Until `commit` it is PATH.part, which a later
/// writer takes over if this one is killed.
class AtomicFile {
 public:
  /// A file that is only cached survives its process, but perhaps not a power cut.
  enum class Durability { Cached, OnDisk };

  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes) { write_all(draft_.get(), bytes, path_); }
  void commit(Durability durability = Durability::OnDisk);

 private:
  std::string path_;
  Descriptor draft_;
};

/// The bytes of plain values.
template <class T>
std::string_view bytes_of(const T* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

}  // namespace zermelo
