#pragma once

#include <mutex>
#include <optional>
#include <string>

namespace zermelo::web {

/// The one file that the explorer reads and writes. Any thread may use it.
class RulesFile {
 public:
  RulesFile(std::string path, std::string bytes) : path_(std::move(path)), bytes_(std::move(bytes)) {}

  /// As the page gets it. If the file cannot be read, it is the last text, and `problem` says why.
  std::string read(std::string& problem);
  /// Writes it with the file's own line ends, if it still holds `base` or is gone. Otherwise it gives what it holds.
  std::optional<std::string> write(const std::string& text, const std::string& base);

 private:
  const std::string path_;
  std::mutex mutex_;
  std::string bytes_;  // as last seen
};

}  // namespace zermelo::web
