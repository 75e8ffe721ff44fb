#pragma once

#include <gtest/gtest.h>

#include "support/program.hpp"

namespace zermelo::test {

constexpr const char* kSanitised = "-fsanitize=address,undefined -fno-sanitize-recover=all";
#ifdef __x86_64__
constexpr const char* kNarrowest = "-m32";  // as some judges still compile
#else
constexpr const char* kNarrowest = "";
#endif

/// Rules that are exported and compiled once, and then run on many inputs.
class ExportedProgram {
 public:
  ExportedProgram(const std::string& rules, const std::string& compiler_flags, std::vector<std::string> arguments = {})
      : game_(files_.write("g.game", rules)) {
    arguments.insert(arguments.begin(), {"export", game_, "-o", files_.file("g.cpp")});
    const Ran written = zermelo(arguments);
    EXPECT_EQ(written.code, 0) << written.err;
    const Ran compiled =
        shell("cd '" + files_.path() + "' && c++ -std=c++17 -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS " +
              compiler_flags + " g.cpp");
    EXPECT_EQ(compiled.code, 0) << compiled.err;
  }

  Ran operator()(const std::string& input) const { return shell("'" + files_.file("a.out") + "'", input); }
  /// What `zermelo run` does with the same rules.
  Ran by_run(const std::string& input) const { return zermelo({"run", game_}, input); }
  std::string source() const { return contents(files_.file("g.cpp")); }

 private:
  Files files_;
  std::string game_;
};

}  // namespace zermelo::test
