// What the libFuzzer targets share. Each may end in a zermelo::Error, and in no other way.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "base/platform/file.hpp"

namespace zermelo::fuzz {

/// Each target defines it.
void try_input(std::string_view bytes, Budget& budget);

inline void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "it is not true that " << what << '\n';
  std::abort();
}

/// A file with a path, that never reaches a disk.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : file_(memfd_create("input", MFD_CLOEXEC)) {
    write_all(file_.get(), bytes, "the input");
    lseek(file_.get(), 0, SEEK_SET);
  }

  int descriptor() const { return file_.get(); }
  std::string path() const { return "/proc/self/fd/" + std::to_string(file_.get()); }

 private:
  Descriptor file_;
};

/// Removes the first byte, to choose among some ways of using the rest.
inline std::size_t take_choice(std::string_view& bytes, std::size_t ways) {
  if (bytes.empty()) return 0;
  const std::size_t choice = static_cast<unsigned char>(bytes[0]) % ways;
  bytes.remove_prefix(1);
  return choice;
}

}  // namespace zermelo::fuzz
