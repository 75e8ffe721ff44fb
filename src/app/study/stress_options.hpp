#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace zermelo {

struct StressOptions {
  std::string program;    // a shell command
  std::string generator;  // a shell command that takes a seed, unless `inputs` is given
  std::string inputs;     // a folder
  std::optional<std::uint64_t> runs;
  double seconds = 5;  // for each run of the program
  std::function<void()> after_each_run = [] {};
};

}  // namespace zermelo
