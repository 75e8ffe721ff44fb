#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/program.hpp"

// Runs the `console` blocks of the manual. A line that starts with "$ " is a command, and the rest is what it prints.
// A block opened as "```LANGUAGE FILE" is saved as that file first.
namespace zermelo::test {
namespace {

std::vector<std::string> pages_with_commands() {
  std::vector<std::string> pages{"README"};
  for (const std::string& page : stems_in("docs", ".md")) {
    if (contents(source_path("docs/" + page + ".md")).find("```console") != std::string::npos)
      pages.push_back("docs/" + page);
  }
  return pages;
}

class Docs : public testing::TestWithParam<std::string> {};

TEST_P(Docs, CommandsPrintWhatThePageShows) {
  const Files files;
  std::vector<std::pair<std::string, std::string>> commands;
  std::vector<std::string> fence;
  std::string block;
  for (const std::string& line : split(contents(source_path(GetParam() + ".md")), '\n')) {
    if (line.starts_with("```")) {
      if (fence.size() == 2) files.write(fence[1], block);
      fence = fence.empty() ? split(line, ' ') : std::vector<std::string>();
      block.clear();
    } else if (fence.empty() || fence[0] != "```console") {
      block += line + "\n";
    } else if (line.starts_with("$ ")) {
      commands.emplace_back(line.substr(2), "");
    } else {
      commands.back().second += line + "\n";
    }
  }
  ASSERT_FALSE(commands.empty());
  // A page shows a first run. With a law in the cache, the program would not say that it is looking for one.
  const Files cache;
  const std::string setup =
      "cd '" + files.path() + "'; export XDG_CACHE_HOME='" + cache.path() + "'; PATH=$(dirname \"$Z\"):$PATH; ";
  for (const auto& [command, shown] : commands) {
    const Ran ran = shell(setup + command);
    EXPECT_EQ(ran.out + ran.err, shown) << command;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, Docs, testing::ValuesIn(pages_with_commands()),
                         [](const auto& entry) { return identifier(entry.param); });

}  // namespace
}  // namespace zermelo::test
