#pragma once

#include <string_view>

namespace zermelo {

/// A file that the build has put inside the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view source;
};

}  // namespace zermelo
