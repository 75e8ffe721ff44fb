#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace zermelo {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// The text of `errno`.
std::string system_reason();
/// The errors for `errno`. A full disk is a limit.
Error read_failure(const std::string& name);
Error write_failure(const std::string& name);
Error too_large_a_file(const std::string& name, std::size_t most_bytes);

Descriptor open_for_reading(const std::string& path);
/// A whole file. One larger than `most_bytes` is refused without being read to its end.
std::string read_file(const std::string& path, std::size_t most_bytes);

/// Writes all of `bytes`; `name` is for the error message.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

/// Opens a file for writing, and locks it. Gives no descriptor if another process has it.
Descriptor lock_file(const std::string& path, const std::string& name);
bool names_file(const std::string& path, int descriptor);

/// Makes a folder that only this user can write to, or checks one that is there. Returns what is wrong, if anything.
std::string make_private_folder(const std::string& path);
/// Whether it is a regular file, not a link, that belongs to this user.
bool is_own_file(const std::string& path);

/// From the system's source for keys.
std::uint64_t random_word();

/// A private folder that is removed with everything in it.
class TemporaryFolder {
 public:
  /// Inside `parent`, or else the system's temporary folder.
  explicit TemporaryFolder(const std::string& parent = "");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string file(std::string_view name) const { return path_ + "/" + std::string(name); }

 private:
  std::string path_;
};

}  // namespace zermelo
