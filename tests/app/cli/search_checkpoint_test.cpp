#include <gmock/gmock.h>

#include <cstring>

#include "base/text.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

Ran solved_with(const std::string& checkpoint, const std::string& words) {
  std::vector<std::string> arguments = split("solve " + words + " --json --explain --checkpoint", ' ');
  arguments.push_back(checkpoint);
  return zermelo(arguments);
}

std::string outcome_of(const Ran& ran) { return nlohmann::json::parse(ran.out)["outcome"]; }

std::string with_released_rules(const std::string& words) {
  return words.starts_with("domineering")
             ? source_path("tests/released/games/domineering.game") + words.substr(std::strlen("domineering"))
             : words;
}

// Berlekamp; Breuker, Uiterwijk and van den Herik: the first player wins on 7x7.
constexpr const char* kDomineering = "domineering -p rows=7 -p cols=7 --weak";

TEST(SearchCheckpoint, IsWrittenAndResumedFrom) {
  const Files files;
  const Ran first = solved_with(files.file("kept"), kDomineering);
  EXPECT_EQ(outcome_of(first), "win");
  EXPECT_THAT(first.err, testing::Not(HasSubstr("resumed")));
  const Ran second = solved_with(files.file("kept"), kDomineering);
  EXPECT_EQ(outcome_of(second), "win");
  EXPECT_THAT(second.err, HasSubstr("the search resumed from"));
  EXPECT_EQ(outcome_of(solved_with(files.file("kept"), std::string(kDomineering) + " --after place(1,0) --threads 1")),
            outcome_of(zermelo(split("solve " + std::string(kDomineering) + " --after place(1,0) --json", ' '))));
}

TEST(SearchCheckpoint, OneThatIsDamagedOrAnotherGamesIsRefusedAndKept) {
  const Files files;
  const std::string bytes = contents(source_path("tests/released/checkpoints/domineering-7x7"));
  std::string damaged = bytes;
  damaged[damaged.size() / 2] ^= 1;
  const std::array<std::array<std::string, 3>, 5> cases{{{damaged, kDomineering, "is damaged"},
                                                         {bytes.substr(0, 100), kDomineering, "is damaged"},
                                                         {"notes\n", kDomineering, "is no checkpoint"},
                                                         {bytes, "domineering", "another game"},
                                                         {bytes, "nim [1] --totals", "'zermelo build'"}}};
  for (const auto& [given, words, message] : cases) {
    const std::string path = files.write("kept", given);
    const Ran ran = solved_with(path, with_released_rules(words));
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_EQ(contents(path), given);
  }
  EXPECT_EQ(solved_with(files.file("no/such/folder"), kDomineering).code, 2);
}

TEST(Released, ASearchResumesFromItsCheckpoint) {
  const Files files;
  const std::string path = files.write("kept", contents(source_path("tests/released/checkpoints/domineering-7x7")));
  const Ran ran = solved_with(path, with_released_rules(kDomineering));
  EXPECT_EQ(outcome_of(ran), "win");
  EXPECT_THAT(ran.err, testing::ContainsRegex("alpha-beta kernel: [0-9]{1,3}(,[0-9]{3})? positions"));
  EXPECT_THAT(ran.err, testing::Not(testing::ContainsRegex("alpha-beta kernel: [0-9]{3},")));
}

TEST(SlowSearchCheckpoint, OutlivesAKill) {
  const Files files;
  const std::string solve = "$Z solve domineering -p rows=8 -p cols=8 --weak --checkpoint " + files.file("kept");
  const Ran ran = shell(solve + " & while [ ! -e " + files.file("kept") + " ]; do sleep 0.1; done; kill -9 $!; wait; " +
                        solve + " --explain --time-limit 3");
  EXPECT_THAT(ran.err, HasSubstr("the search resumed from"));
}

}  // namespace
}  // namespace zermelo::test
