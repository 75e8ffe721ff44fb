// This build has no zstd, and so no tables. The files that a solve writes for itself hold each frame plain, after its
// length.
#include "engines/table/frames.hpp"

#include <cstring>

namespace zermelo::table {

struct Frames::Contexts {};

Frames::Frames() = default;
Frames::~Frames() = default;

void Frames::append(std::string_view plain, int /*level*/, std::string& out) {
  const std::size_t size = plain.size();
  out.append(reinterpret_cast<const char*>(&size), sizeof size).append(plain);
}

std::optional<std::string_view> Frames::next(std::string_view& bytes, Buffer<char>& /*room*/) {
  std::size_t size = 0;
  if (bytes.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, bytes.data(), sizeof size);
  if (size > bytes.size() - sizeof size) return std::nullopt;
  const std::string_view plain = bytes.substr(sizeof size, size);
  bytes.remove_prefix(sizeof size + size);
  return plain;
}

}  // namespace zermelo::table
