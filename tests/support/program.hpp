#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/platform/file.hpp"

namespace zermelo::test {

struct Ran {
  int code = 0;  // minus the signal, if one ended it
  std::string out;
  std::string err;
};

/// Runs the built program.
Ran zermelo(const std::vector<std::string>& arguments, const std::string& input = "");
/// The same with --json, for a run that must end with `code`.
nlohmann::json json_from(std::vector<std::string> arguments, int code = 0);
/// Runs a shell script in which $Z is the built program.
Ran shell(const std::string& script, const std::string& input = "");

/// Exports with these arguments, compiles the file with warnings as errors, and runs it.
Ran exported(std::vector<std::string> arguments, const std::string& input = "");

/// A folder of files for one test.
class Files : public TemporaryFolder {
 public:
  std::string write(const std::string& name, const std::string& bytes) const;
};

std::string source_path(const std::string& relative);
std::string contents(const std::string& path);
/// The sorted stems of the files with this extension in a folder of the source tree.
std::vector<std::string> stems_in(const std::string& folder, const std::string& extension);
/// A test's name may hold only letters, digits and underscores.
std::string identifier(std::string name);

}  // namespace zermelo::test
