#include "support/program.hpp"

#include <algorithm>
#include <filesystem>

#include "base/platform/atomic_file.hpp"
#include "base/platform/process.hpp"

namespace zermelo::test {
namespace {

Ran run(std::vector<std::string> words, const std::string& input) {
  const Files files;
  constexpr int kHang = 1700;  // seconds: no test of speed, and just short of CTest's own limit
  const Command command{std::move(words), files.write("in", input), files.file("out"), files.file("err"), kHang};
  const Exit exit = run_command(command, Budget());
  return {exit.timed_out     ? -1
          : exit.signal != 0 ? -exit.signal
                             : exit.code,
          contents(command.output), contents(command.errors)};
}

}  // namespace

Ran zermelo(const std::vector<std::string>& arguments, const std::string& input) {
  std::vector<std::string> words{ZERMELO_PROGRAM};
  words.insert(words.end(), arguments.begin(), arguments.end());
  return run(std::move(words), input);
}

nlohmann::json json_from(std::vector<std::string> arguments, int code) {
  arguments.emplace_back("--json");
  const Ran ran = zermelo(arguments);
  if (ran.code != code) throw std::runtime_error("exit " + std::to_string(ran.code) + ": " + ran.err);
  return nlohmann::json::parse(ran.out);
}

Ran shell(const std::string& script, const std::string& input) {
  return run({"env", std::string("Z=") + ZERMELO_PROGRAM, "bash", "-c", script}, input);
}

std::string Files::write(const std::string& name, const std::string& bytes) const {
  replace_file(file(name), bytes);
  return file(name);
}

Ran exported(std::vector<std::string> arguments, const std::string& input) {
  const Files files;
  arguments.insert(arguments.begin(), "export");
  arguments.insert(arguments.end(), {"-o", files.file("solution.cpp")});
  if (Ran ran = zermelo(arguments); ran.code != 0) return ran;
  return shell(
      "cd '" + files.path() + "' && c++ -std=c++17 -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS solution.cpp && ./a.out",
      input);
}

std::string source_path(const std::string& relative) { return ZERMELO_SOURCE_DIR "/" + relative; }

std::string contents(const std::string& path) { return read_file(path, std::size_t{1} << 30); }

std::vector<std::string> stems_in(const std::string& folder, const std::string& extension) {
  std::vector<std::string> stems;
  for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
    if (entry.path().extension() == extension) stems.push_back(entry.path().stem());
  }
  std::ranges::sort(stems);
  return stems;
}

std::string identifier(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

}  // namespace zermelo::test
