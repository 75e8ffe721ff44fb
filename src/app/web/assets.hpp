#pragma once

#include <span>

#include "base/embedded.hpp"

namespace zermelo::web {

/// The files of web/page/, by name. The build embeds them.
std::span<const EmbeddedFile> page_files();

}  // namespace zermelo::web
