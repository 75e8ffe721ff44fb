#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace zermelo {

// Hashes that are the same on every machine and in every release.

/// XXH3-64.
std::uint64_t checksum_of(std::string_view bytes);
/// XXH3-128 in hexadecimal: a name for some bytes.
std::string digest(std::string_view bytes);
constexpr std::size_t kDigestLength = 32;

}  // namespace zermelo
