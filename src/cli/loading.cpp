#include "cli/loading.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace zermelo::cli {

GameFlags flags_of(const Arguments& arguments) {
  GameFlags flags{{}, arguments.misere, arguments.no_symmetry, arguments.all, arguments.no_analyses};
  for (const std::string& setting : arguments.params) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw bad_input(fmt::format("-p takes NAME=VALUE, but got '{}'", abbreviate(setting)));
    flags.params.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  }
  return flags;
}

}  // namespace zermelo::cli
