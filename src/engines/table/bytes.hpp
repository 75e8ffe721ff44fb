#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zermelo::table {

/// Seven bits a byte, lowest first; the top bit says that more follow.
inline char* put_number(char* out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out++ = static_cast<char>(number);
  return out;
}
constexpr std::size_t kLongestNumber = 10;

class ByteWriter {
 public:
  void number(std::uint64_t value) {
    char digits[kLongestNumber];
    bytes.append(digits, put_number(digits, value));
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }

  std::string bytes;
};

/// Reads bytes that may be damaged: past their end it gives zeros, and is no longer sound.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; at_ != end_ && shift < 64; shift += 7) {
      const auto byte = static_cast<unsigned char>(*at_++);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    is_sound_ = false;
    return 0;
  }
  std::string_view text() {
    const std::uint64_t size = number();
    is_sound_ = is_sound_ && size <= left();
    if (!is_sound_) return {};
    at_ += size;
    return {at_ - size, size};
  }

  std::size_t left() const { return static_cast<std::size_t>(end_ - at_); }
  bool is_sound() const { return is_sound_; }
  bool is_done() const { return is_sound_ && at_ == end_; }

 private:
  const char* at_;
  const char* end_;
  bool is_sound_ = true;
};

}  // namespace zermelo::table
